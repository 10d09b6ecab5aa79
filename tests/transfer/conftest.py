import pytest

from tests.group import Group
from tests.secrets.probing import undone
from tests.table_fixtures import seed_dice
from tests.transfer.evening import play
from tests.transfer.helpers import exported


@pytest.fixture
def played(group):
    play(group)
    return group


@pytest.fixture(scope="session")
def played_file(django_db_setup, django_db_blocker):
    """The export of a played evening, for the many tests that need only the file."""
    with django_db_blocker.unblock(), undone(), pytest.MonkeyPatch.context() as patch:
        seed_dice(patch)
        return exported(play(Group("2d8")))
