import pytest

from tests.spells.casters import Casters


@pytest.fixture
def table(db):
    return Casters("2d8")


@pytest.fixture
def d20_table(db):
    return Casters("d20")
