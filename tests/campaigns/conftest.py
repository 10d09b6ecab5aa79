from types import SimpleNamespace

import pytest

from campaigns.models import User
from campaigns.support.signals import access_changed, sheet_changed
from tests.group import Group

PASSWORD = "eight sided dice"


@pytest.fixture
def other(db):
    """A second campaign, with nobody in common."""
    return Group("2d8")


@pytest.fixture
def owner(db):
    return User.objects.create_user("Gwen", password=PASSWORD, is_owner=True, can_host=True)


@pytest.fixture
def heard():
    """What open tables were told."""
    heard = SimpleNamespace(sheets=[], access=[])

    def sheet(character, changes, **_):
        heard.sheets.append((character and character.name, changes))

    def access(campaign_id, **_):
        heard.access.append(campaign_id)

    sheet_changed.connect(sheet)
    access_changed.connect(access)
    yield heard
    sheet_changed.disconnect(sheet)
    access_changed.disconnect(access)
