import pytest
from django.test import Client
from django.urls import reverse

from campaigns.models import Member, User
from campaigns.support.limits import JOINS_PER_MINUTE, LINKS_PER_MINUTE
from tests.campaigns.pages import errors, filled, fresh, shared_path, text
from tests.pages import soup


@pytest.fixture
def invite(group):
    return reverse("join", args=[group.campaign.invite_token])


def test_a_name_is_enough_to_join_and_make_a_character(client, group, invite):
    assert group.campaign.name in text(client.get(invite))
    page = client.post(invite, {"name": "  Cy   Twombly "}, follow=True)
    assert page.request["PATH_INFO"] == group.gm.url("new_character")
    saved = client.post(group.gm.url("new_character"), filled(page) | {"name": "Wren"})
    assert saved.url == group.campaign.get_absolute_url()
    cy = Member.objects.get(name="Cy Twombly")
    assert [character.name for character in cy.characters.all()] == ["Wren"]
    assert not cy.is_gm and not cy.user.can_host and not cy.user.has_usable_password()
    assert client.session.get_expiry_age() > 180 * 24 * 3600


def test_six_players_behind_one_address_all_get_in(group, invite):
    for number in range(6):
        phone = Client()
        phone.get(invite)
        assert phone.post(invite, {"name": f"Player {number}"}).status_code == 302
    assert len({seat.user_id for seat in group.campaign.members.all()}) == 9


@pytest.mark.parametrize("name", ["", "\u200b", "x" * 61])
def test_an_empty_or_long_name_gets_no_seat_and_no_account(client, group, invite, name):
    users = User.objects.count()
    assert list(errors(client.post(invite, {"name": name}))) == ["name"]
    assert User.objects.count() == users
    assert client.get("/").status_code == 302


def test_a_join_sent_again_after_a_lost_reply_is_one_seat(client, group, invite):
    client.get(invite)
    retry = Client()
    retry.cookies["csrftoken"] = client.cookies["csrftoken"].value
    client.post(invite, {"name": "Cy"})
    assert retry.post(invite, {"name": "Cy"}).status_code == 302
    assert Member.objects.filter(name="Cy").count() == 1
    assert retry.get(group.gm.url("characters")).status_code == 200


def test_a_member_who_scans_again_goes_to_the_table(group, invite):
    assert group.ana.client.get(invite).url == group.campaign.get_absolute_url()
    group.ana.client.post(invite, {"name": "Ana again"})
    assert group.campaign.members.count() == 3


def test_one_browser_holds_seats_in_several_campaigns(group, other, invite):
    other.ana.client.post(invite, {"name": "Cy"})
    cards = soup(other.ana.client.get("/")).select(".campaign-card")
    assert {card["href"] for card in cards} == {g.campaign.get_absolute_url() for g in (group, other)}


def test_a_replaced_invite_stops_working(client, group, invite):
    group.gm.post("replace_invite")
    assert client.post(invite, {"name": "Cy"}).status_code == 404
    assert client.post(shared_path(group.gm.get("members")), {"name": "Cy"}).status_code == 302


def test_a_full_table_says_so(client, group, invite, monkeypatch):
    monkeypatch.setattr("campaigns.seats.services.MAX_MEMBERS", 3)
    assert "limit is 3 members" in text(client.post(invite, {"name": "Cy"}))


@pytest.mark.parametrize(("path", "limit"), [("/join/x/", JOINS_PER_MINUTE), ("/link/x/", LINKS_PER_MINUTE)])
def test_guessing_is_throttled_for_that_address_alone(client, db, path, limit):
    statuses = [client.get(path).status_code for _ in range(2 * limit)]
    assert set(statuses[:limit]) == {404}
    assert 429 in statuses
    assert client.get(path, REMOTE_ADDR="192.168.1.9").status_code == 404


@pytest.mark.parametrize(
    ("host", "share", "public", "expected"),
    [
        ("localhost:8000", "http://192.168.1.4:8000", "", "http://192.168.1.4:8000"),
        ("127.0.0.1:8000", "http://192.168.1.4:8000", "", "http://192.168.1.4:8000"),
        ("[::1]:8000", "http://192.168.1.4:8000", "", "http://192.168.1.4:8000"),
        ("localhost:8000", "", "", "http://localhost:8000"),
        ("10.0.0.2:8000", "http://192.168.1.4:8000", "", "http://10.0.0.2:8000"),
        ("10.0.0.2:8000", "https://dice.example", "https://dice.example", "https://dice.example"),
    ],
)
def test_the_invite_has_an_address_that_phones_can_open(
    group, invite, settings, host, share, public, expected
):
    settings.ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", "10.0.0.2"]
    settings.SHARE_URL, settings.PUBLIC_URL = share, public
    page = group.gm.client.get(group.gm.url("members"), headers={"host": host})
    assert shared_path(page) == expected + invite
    assert soup(page).select_one("svg.qr-code path")


def test_the_first_to_pick_a_character_gets_it(group):
    wren = group.add_character("Wren", [0] * 4, {})
    assert "Play Wren" in text(group.ana.get("choose_character"))
    assert group.ana.post("claim_character", wren).url == group.campaign.get_absolute_url()
    for wanted in (wren, group.guard):
        assert group.ben.post("claim_character", wanted).url == group.ben.url("choose_character")
    assert (fresh(wren).player, fresh(group.guard).player) == (group.ana.member, None)
