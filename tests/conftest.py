from random import Random
from types import SimpleNamespace

import pytest
from hypothesis import settings

from campaigns import throttle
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


@pytest.fixture(autouse=True)
def full_allowances():
    throttle.forget()


@pytest.fixture(autouse=True)
def seeded_dice(request, monkeypatch):
    """A stray bodge changes what is allowed next. The rules' own tests and real servers roll freely."""
    if "db" in request.fixturenames:
        monkeypatch.setattr(dice, "secrets", SimpleNamespace(randbelow=Random(1).randrange))


@pytest.fixture
def group(db):
    return Group("2d8")


@pytest.fixture
def d20_group(db):
    return Group("d20")
