import pytest

from .evening import play


@pytest.fixture
def played(group):
    play(group)
    return group
