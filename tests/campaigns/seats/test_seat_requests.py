import pytest
from django.template.loader import render_to_string
from django.test import Client
from django.utils import timezone

from campaigns.models import Member, SeatRequest, User
from campaigns.support.limits import JOINS_PER_MINUTE, MAX_SEAT_REQUESTS, SEAT_REQUESTS_PER_MINUTE
from rolls.log.live import receivers
from tests.campaigns.conftest import PASSWORD
from tests.campaigns.pages import fresh, shared_path, text
from tests.pages import soup, words

from .asking import Asker, asking, give_password


def panel(person):
    return [words(each) for each in soup(person.get("table")).select(".seat-request")]


def allow(group, phone):
    return group.gm.post("allow_seat_request", phone.request)


def decline(group, phone):
    return group.gm.post("decline_seat_request", phone.request)


@pytest.mark.parametrize("name", ["Ana", " aNA ", "Ａna", "A\u200bna"])
def test_a_name_at_the_table_offers_its_seat_and_makes_nothing_yet(client, group, name):
    users = User.objects.count()
    page = client.post(Asker(group).invite, {"name": name}, follow=True)
    assert "Ana is already at this table" in text(page) and "ask for my seat" in text(page)
    assert soup(page).select_one("#id_name")["value"] == name.strip()
    assert (User.objects.count(), group.campaign.members.count()) == (users, 3)


def test_one_tap_moves_the_seat_and_the_phone_finds_it_however_late(group, heard):
    phone = asking(group, "ana")
    [shown] = panel(group.gm)
    assert "Ana" in shown and phone.request.code in shown
    assert phone.still_waits() and phone.client.get(group.ana.url("table")).status_code == 404

    reply = allow(group, phone)
    assert (reply.status_code, reply["HX-Trigger"]) == (204, "done")
    assert (panel(group.gm), heard.access) == ([], [group.campaign.pk])
    assert group.ana.get("table").status_code == 404
    SeatRequest.objects.all().delete()
    assert not phone.still_waits()
    assert "Mira" in text(phone.look())


def test_a_declined_phone_is_told_and_gets_nothing(group):
    phone = asking(group, "Ana")
    assert [decline(group, phone).status_code for _ in range(2)] == [204, 204]
    assert not phone.still_waits() and "declined" in text(phone.look())
    assert allow(group, phone).status_code == 409
    assert fresh(group.ana.member).user == group.ana.user


def test_allowing_again_never_takes_the_seat_back(client, group):
    phone = asking(group, "Ana")
    allow(group, phone)
    client.post(shared_path(group.gm.post("seat_link", group.ana.member)))
    assert allow(group, phone).status_code == 204
    assert "already allowed" in decline(group, phone).text
    assert client.get(group.ana.url("table")).status_code == 200
    assert phone.look().status_code == 404


def test_of_two_phones_that_ask_for_a_seat_one_gets_it(group):
    first, second = asking(group, "Ana"), asking(group, "Ana")
    assert first.request.code != second.request.code and len(panel(group.gm)) == 2
    allow(group, second)
    assert allow(group, first).status_code == 409
    assert "went to another device" in text(first.look())
    assert fresh(group.ana.member).user == second.request.user


def test_an_answered_request_keeps_its_place_above_one_that_waits(group):
    ana, ben = asking(group, "Ana"), asking(group, "Ben")
    allow(group, ana)
    assert [row.split()[-1] for row in panel(group.gm)] == ["Allowed", "Decline"]
    allow(group, ben)
    assert panel(group.gm) == []


def test_asking_again_after_a_lost_reply_is_the_same_request(group):
    phone, retry = Asker(group), Asker(group)
    phone.client.get(phone.invite)
    retry.client.cookies["csrftoken"] = phone.client.cookies["csrftoken"].value
    for each in (phone, retry, retry):
        each.ask("Ana")
    assert phone.request == retry.request == SeatRequest.objects.get()
    allow(group, retry)
    assert "Mira" in text(retry.look())


def test_a_phone_asks_for_one_seat_at_a_time(group):
    phone = asking(group, "Ana")
    first = phone.request
    phone.ask("Ben")
    assert "asked for Ben" in text(phone.client.get(phone.invite))
    assert group.gm.post("allow_seat_request", first).status_code == 409
    assert len(panel(group.gm)) == 1


@pytest.mark.parametrize(
    ("name", "reason"), [("Gwen", "cannot be asked for"), ("Odo", "Nobody"), ("", "Nobody"), ("\0", "Nobody")]
)
def test_only_a_players_seat_can_be_asked_for(group, name, reason):
    users = User.objects.count()
    page = text(Asker(group).ask(name))
    assert reason in page and "ask for my seat" not in page
    assert User.objects.count() == users and not SeatRequest.objects.exists()


def promote_and_demote(group, phone):
    for action in ("promote_member", "demote_member"):
        group.gm.post(action, group.ana.member)


ENDINGS = {
    "promoted": (lambda group, _: group.gm.post("promote_member", group.ana.member), "became a GM"),
    "promoted and demoted": (promote_and_demote, "became a GM"),
    "left": (lambda group, _: group.ana.post("leave_campaign"), "was removed"),
    "removed": (lambda group, _: group.gm.post("remove_member", group.ana.member), "no longer works"),
    "invite replaced": (lambda group, _: group.gm.post("replace_invite"), "no longer works"),
    "archived": (lambda group, _: group.gm.post("archive_campaign"), "no longer works"),
    "expired": (lambda *_: SeatRequest.objects.update(expires=timezone.now()), "Ask again"),
    "withdrawn": (lambda _, phone: phone.client.post(phone.url), "cancelled"),
    "signed out": (lambda _, phone: phone.client.post("/sign-out/"), "No request is waiting"),
}


@pytest.mark.parametrize("ending", ENDINGS)
def test_a_request_ends_with_what_it_depends_on(group, ending):
    phone, (end, told) = asking(group, "Ana"), ENDINGS[ending]
    end(group, phone)
    assert panel(group.gm) == [] and not phone.still_waits()
    assert told in text(phone.look())
    assert allow(group, phone).status_code in (403, 409)
    assert not phone.request.user.seats.exists()


def test_a_phone_never_learns_the_new_invite(group):
    phone = asking(group, "Ana")
    group.gm.post("replace_invite")
    for page in (phone.look(), phone.ask("Ana"), phone.client.post(phone.url, follow=True)):
        assert fresh(group.campaign).invite_token not in page.text
    assert panel(group.gm) == []


def test_a_deleted_campaign_ends_the_wait(group):
    phone = asking(group, "Ana")
    group.gm.post("delete_campaign", name=group.campaign.name)
    assert not phone.still_waits() and "campaign is gone" in text(phone.look())


def test_joining_under_another_name_withdraws_the_request(group):
    phone = asking(group, "Ana")
    phone.client.post(phone.invite, {"name": "Ana B"})
    assert panel(group.gm) == [] and allow(group, phone).status_code == 409


def test_a_seat_that_waits_after_an_import_is_asked_for_alike(group):
    Member.objects.filter(pk=group.ana.member.pk).update(user=None)
    phone = asking(group, "Ana")
    assert "loses it" not in panel(group.gm)[0] + text(phone.look())
    allow(group, phone)
    assert "Mira" in text(phone.look())


def test_both_sides_are_told_of_a_password_and_the_account_stays_shut(group, other):
    give_password(group.ana, "ana-at-home")
    other.campaign.members.create(user=group.ana.user, name="Ana elsewhere")
    phone = Asker(group)
    for page in (phone.client.get(phone.invite, {"name": "Ana"}), phone.ask("Ana"), group.gm.get("table")):
        assert "password" in text(page) and "no longer opens" in text(page)
        assert "ana-at-home" not in page.text
    allow(group, phone)
    assert phone.client.get(other.gm.url("table")).status_code == 404
    assert group.ana.client.get(other.gm.url("table")).status_code == 200


def test_signing_in_instead_withdraws_the_request(group):
    give_password(group.ana, "ana")
    phone = asking(group, "Ana")
    phone.client.post("/sign-in/", {"username": "ana", "password": PASSWORD})
    assert allow(group, phone).status_code == 409
    assert "Mira" in text(phone.look())


def test_a_phone_keeps_its_seats_in_other_campaigns(group, other):
    allow(group, asking(group, "Ana", other.ben.client))
    assert {seat.name for seat in other.ben.user.seats.all()} == {"Ana", "Ben"}


def test_only_this_campaigns_gms_answer(group, other):
    phone = asking(group, "Ana")
    url = group.gm.url("allow_seat_request", phone.request)
    people = (group.ben.client, phone.client, other.gm.client)
    assert [each.post(url).status_code for each in people] == [403, 404, 404]
    assert other.gm.post("allow_seat_request", phone.request).status_code == 409
    assert phone.still_waits()


def test_players_are_sent_nothing_of_a_request(group, heard, monkeypatch):
    nudges = []
    monkeypatch.setattr(receivers, "nudge", lambda *details: nudges.append(details))
    before = text(group.ana.get("table"))
    phone = asking(group, "Ana")
    assert text(group.ana.get("table")) == before
    assert not render_to_string("campaigns/seats/_seat_requests.html", {"member": group.ana.member}).strip()
    decline(group, phone)
    assert nudges == [(group.campaign.pk, "board", [])] * 2
    assert heard.sheets == heard.access == []


def test_the_panel_costs_one_query(group, django_assert_num_queries):
    phones = [asking(group, name) for name in ("Ana", "Ben")]
    with django_assert_num_queries(1):
        html = render_to_string("campaigns/seats/_seat_requests.html", {"member": group.gm.member})
    assert all(phone.request.code in html for phone in phones)


def test_few_requests_wait_at_once(group):
    phones = [asking(group, "Ana") for _ in range(MAX_SEAT_REQUESTS)]
    assert "requests to answer" in text(Asker(group).ask("Ben"))
    decline(group, phones[0])
    assert asking(group, "Ben").still_waits()


def test_asking_is_throttled_and_waiting_is_not(group):
    phone = asking(group, "Ana")
    assert all(phone.still_waits() for _ in range(2 * JOINS_PER_MINUTE))
    asks = range(2 * SEAT_REQUESTS_PER_MINUTE)
    assert 429 in [phone.client.post(f"{phone.invite}ask/", {"name": "Ana"}).status_code for _ in asks]
    assert Client().post(phone.invite, {"name": "Cy"}).status_code == 302
