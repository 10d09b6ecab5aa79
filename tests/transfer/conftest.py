import pytest

from tests.transfer.evening import play


@pytest.fixture
def played(group):
    play(group)
    return group
