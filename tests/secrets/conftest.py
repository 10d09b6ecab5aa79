import pytest

from tests.secrets.world import World


@pytest.fixture(autouse=True)
def no_hurry(settings):
    """These tests make more moves in a minute than a person may."""
    settings.ROLLS_PER_MINUTE = 1_000_000


@pytest.fixture
def world(db):
    return World()


@pytest.fixture
def elsewhere(db):
    """Another GM's campaign, with nobody in common."""
    return World()
