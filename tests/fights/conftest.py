import pytest

from tests.fights.brawl import Brawl


@pytest.fixture
def brawl(db):
    return Brawl("2d8")


@pytest.fixture
def d20_brawl(db):
    return Brawl("d20")
