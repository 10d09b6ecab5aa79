import gc

import pytest
from hypothesis import settings

from campaigns.support import throttle
from tests.both_databases import ON_BOTH_DATABASES
from tests.group import Group

pytest_plugins = [
    "tests.compiled_fixtures",
    "tests.open_pages",
    "tests.server_fixtures",
    "tests.table_fixtures",
]

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


def pytest_itemcollected(item):
    """Keep from CI's run on PostgreSQL every test that tests/both_databases.py doesn't list."""
    if not item.nodeid.startswith(ON_BOTH_DATABASES):
        item.add_marker("one_database")


def pytest_sessionstart():
    """Collect garbage less often. Python's default runs the collector several times in each request."""
    gc.set_threshold(50_000)


def pytest_collection_finish():
    """Spare the garbage collector the modules and tests, which last for the whole run."""
    gc.freeze()


@pytest.fixture(autouse=True)
def full_allowances():
    throttle.forget()


@pytest.fixture
def group(db):
    return Group("2d8")


@pytest.fixture
def d20_group(db):
    return Group("d20")
