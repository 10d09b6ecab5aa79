from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from campaigns.accounts.onboarding import setup_path
from campaigns.models import Link, Member, User
from tests.campaigns.conftest import PASSWORD
from tests.campaigns.pages import errors, fresh, shared_path, text

pytestmark = pytest.mark.django_db
ACCOUNT = {"username": "Hal", "password": PASSWORD, "again": PASSWORD}


def test_the_setup_link_makes_the_owner_once(client):
    path = setup_path()
    assert client.get(path).status_code == 200
    assert not User.objects.exists()
    assert client.post(path, ACCOUNT).url == "/new/"
    user = User.objects.get()
    assert user.is_owner and user.can_host and user.check_password(PASSWORD)
    assert client.get("/new/").status_code == 200
    assert Client().post(path, ACCOUNT | {"username": "Eve"}).status_code == 404
    assert setup_path() is None


def test_only_the_newest_setup_link_works_and_its_token_is_not_stored(client):
    old, new = setup_path(), setup_path()
    assert [client.get(path).status_code for path in (old, new)] == [404, 200]
    assert new.split("/")[2] not in str(Link.objects.values().get())


def test_an_expired_link_is_refused(client):
    path = setup_path()
    Link.objects.update(expires=timezone.now() - timedelta(seconds=1))
    assert client.post(path, ACCOUNT).status_code == 404


@pytest.mark.parametrize(
    ("change", "field"),
    [
        ({"password": "short", "again": "short"}, "password"),
        ({"password": "password1", "again": "password1"}, "password"),
        ({"again": "something else"}, "again"),
        ({"username": "two words"}, "username"),
        ({"username": "guest-1"}, "username"),
    ],
)
def test_a_mistake_does_not_use_up_the_link(client, change, field):
    path = setup_path()
    assert list(errors(client.post(path, ACCOUNT | change))) == [field]
    assert client.post(path, ACCOUNT).status_code == 302


def test_the_owner_is_seated_in_campaigns_imported_before_them(client, group):
    Member.objects.update(user=None)
    client.post(setup_path(), ACCOUNT)
    assert list(User.objects.get(is_owner=True).seats.all()) == [group.gm.member]


@pytest.fixture
def invite(client, owner):
    client.force_login(owner)
    return shared_path(client.post("/gms/invite/"))


def test_an_invited_gm_sees_only_their_own_campaigns(invite, group):
    hal = Client()
    hal.post(invite, ACCOUNT)
    user = User.objects.get(username="Hal")
    assert user.can_host and not user.is_owner
    assert group.campaign.name not in text(hal.get("/"))
    assert hal.get(group.gm.url("manage")).status_code == 404
    assert hal.get("/gms/").status_code == hal.post("/gms/invite/").status_code == 403
    assert Client().get(invite).status_code == 404


def test_a_player_who_becomes_a_host_keeps_their_seat(invite, group):
    group.ana.user.set_unusable_password()
    group.ana.user.save()
    group.ana.client.force_login(group.ana.user)
    group.ana.client.post(invite, ACCOUNT)
    assert fresh(group.ana.member).user.username == "Hal"
    assert group.ana.get("characters").status_code == group.ana.client.get("/new/").status_code == 200


def test_the_owner_does_not_use_up_an_invite_by_trying_it(client, invite):
    assert client.post(invite).status_code == 403
    assert Client().get(invite).status_code == 200


def test_the_owner_cancels_an_invite_and_stops_a_host(client, invite, owner, group):
    assert "Cancel invite" in text(client.get("/gms/"))
    client.post(f"/gms/invite/{Link.objects.get().pk}/cancel/")
    assert Client().get(invite).status_code == 404
    client.post(f"/gms/{group.gm.user.pk}/stop/")
    assert group.gm.client.get("/new/").status_code == 403
    assert group.gm.get("manage").status_code == 200
    assert client.post(f"/gms/{owner.pk}/stop/").status_code == 404
