import gc
from random import Random
from types import SimpleNamespace

import pytest
from hypothesis import settings

from campaigns.support import throttle
from rolls.rules import dice
from tests.group import Group

pytest_plugins = [
    "tests.compiled_fixtures",
    "tests.open_pages",
    "tests.server_fixtures",
    "tests.table_fixtures",
]

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")

DATABASE_FIXTURES = {"db", "transactional_db", "server", "new_server", "shared_server"}


def pytest_itemcollected(item):
    """Mark the tests that have no database, and those of what a browser does with the server's answers."""
    has_database = DATABASE_FIXTURES & set(item.fixturenames) or item.get_closest_marker("django_db")
    if "browser" in item.fixturenames or not has_database:
        item.add_marker("one_database")


def pytest_sessionstart():
    """Collect garbage less often. By default the collector takes a tenth of the tests' time."""
    gc.set_threshold(50_000)


def pytest_collection_finish():
    """Spare the garbage collector the modules and tests, which last for the whole run."""
    gc.freeze()


@pytest.fixture(autouse=True)
def full_allowances():
    throttle.forget()


@pytest.fixture(autouse=True)
def seeded_dice(request, monkeypatch):
    """Seed the dice, since a stray bodge changes what is allowed. Rules and real servers roll freely."""
    if "db" in request.fixturenames:
        monkeypatch.setattr(dice, "secrets", SimpleNamespace(randbelow=Random(1).randrange))


@pytest.fixture
def group(db):
    return Group("2d8")


@pytest.fixture
def d20_group(db):
    return Group("d20")
