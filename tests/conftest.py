import pytest
from hypothesis import settings

from campaigns import throttle
from tests.group import Group

pytest_plugins = ["tests.server_fixtures"]

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def full_allowances():
    throttle.forget()


@pytest.fixture
def group(db):
    return Group("2d8")


@pytest.fixture
def d20_group(db):
    return Group("d20")
