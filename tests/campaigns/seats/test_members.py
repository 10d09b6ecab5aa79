from datetime import timedelta

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from campaigns.models import Link, Member
from tests.campaigns.conftest import PASSWORD
from tests.campaigns.forms import fields_of
from tests.campaigns.pages import errors, fresh, shared_path, text
from tests.pages import soup
from tests.secrets.probing import probe

from .asking import give_password


def seat_link(gm, person):
    return shared_path(gm.post("seat_link", person.member))


def promote(group, *people):
    for person in people:
        group.gm.post("promote_member", person.member)


def test_a_seat_link_moves_the_seat_once(client, group, heard):
    path = seat_link(group.gm, group.ana)
    assert "Welcome back, Ana" in text(client.get(path))
    assert fresh(group.ana.member).user == group.ana.user
    assert client.post(path).url == group.campaign.get_absolute_url()
    assert client.get(group.ana.url("sheet", group.mira)).status_code == 200
    assert group.ana.get("sheet", group.mira).status_code == 404
    assert group.campaign.pk in heard.access
    assert Client().post(path).status_code == 404


def test_a_seat_link_opens_nothing_in_another_campaign(client, group, other):
    other.campaign.members.create(user=group.ana.user, name="Ana elsewhere")
    client.post(seat_link(group.gm, group.ana))
    assert client.get(other.gm.url("characters")).status_code == 404
    assert group.ana.client.get(other.gm.url("characters")).status_code == 200


def test_a_seat_link_sent_again_after_a_lost_reply_still_seats_that_phone(client, group):
    path = seat_link(group.gm, group.ana)
    client.get(path)
    retry = Client()
    retry.cookies["csrftoken"] = client.cookies["csrftoken"].value
    client.post(path)
    assert retry.post(path).url == group.campaign.get_absolute_url()
    assert retry.get(group.ana.url("sheet", group.mira)).status_code == 200


def test_a_player_with_a_second_seat_brings_its_characters(group):
    path = seat_link(group.gm, group.ana)
    assert "already sits here as Ben" in text(group.ben.client.get(path))
    group.ben.client.post(path)
    assert fresh(group.ana.member).user == group.ben.user
    assert fresh(group.ben.member).removed
    assert fresh(group.tam).player == group.ana.member


def test_a_gm_who_opens_a_seat_link_loses_neither_seat_nor_link(client, group):
    path = seat_link(group.gm, group.ana)
    assert group.gm.client.post(path).status_code == 422
    assert fresh(group.gm.member).user == group.gm.user
    assert client.post(path).status_code == 302


def test_a_replaced_or_cancelled_seat_link_stops_working(client, group):
    old, new = seat_link(group.gm, group.ana), seat_link(group.gm, group.ana)
    assert [client.get(path).status_code for path in (old, new)] == [404, 200]
    assert "waiting to be used" in text(group.gm.get("member", group.ana.member))
    group.gm.post("cancel_seat_link", group.ana.member)
    assert client.get(new).status_code == 404


def test_a_link_to_a_players_seat_never_becomes_a_link_to_a_gms(client, group):
    path = seat_link(group.gm, group.ana)
    promote(group, group.ana)
    assert client.post(path).status_code == 404


def test_a_co_gms_links_end_with_their_standing(client, group):
    promote(group, group.ana)
    path = seat_link(group.ana, group.ben)
    group.gm.post("demote_member", group.ana.member)
    assert client.post(path).status_code == 404
    assert group.ana.get("members").status_code == 403


def test_a_co_gm_cannot_unseat_an_earlier_gm(group):
    promote(group, group.ben, group.ana)
    for senior in (group.gm, group.ben):
        for action in ("seat_link", "demote_member", "remove_member"):
            group.ana.post(action, senior.member)
        assert fresh(senior.member).is_gm
    assert not Link.objects.exists()
    assert group.ana.get("delete_campaign").status_code == 403
    group.ben.post("demote_member", group.ana.member)
    assert not fresh(group.ana.member).is_gm


def test_an_imported_gms_seat_is_handed_out_as_the_junior_one(client, group):
    seat = group.campaign.members.create(name="Old GM", is_gm=True, created=group.campaign.created)
    assert "Not back yet" in text(group.gm.get("members"))
    client.post(shared_path(group.gm.post("seat_link", seat)))
    assert client.get(group.gm.url("members")).status_code == 200
    client.post(group.gm.url("demote_member", group.gm.member))
    assert fresh(group.gm.member).is_gm


def test_a_campaign_keeps_a_gm_who_can_sign_in(group, heard):
    group.campaign.members.create(name="Imported", is_gm=True)
    for action in ("demote_member", "remove_member"):
        group.gm.post(action, group.gm.member)
    assert fresh(group.gm.member).is_gm
    promote(group, group.ana)
    assert group.gm.post("demote_member", group.gm.member).url == group.campaign.get_absolute_url()
    assert not fresh(group.gm.member).is_gm
    assert heard.access == [group.campaign.pk] * 2


def test_removal_frees_characters_and_closes_every_way_back(group, heard):
    old_invite = reverse("join", args=[group.campaign.invite_token])
    link = seat_link(group.gm, group.ana)
    assert "Remove Ana?" in text(group.gm.get("remove_member", group.ana.member))
    assert not fresh(group.ana.member).removed
    group.gm.post("remove_member", group.ana.member)
    assert fresh(group.mira).player is None
    assert heard.access == [group.campaign.pk]
    for path in (old_invite, link, group.ana.url("new_character")):
        assert group.ana.client.post(path, {"name": "Ana"}).status_code == 404
    for action in ("seat_link", "remove_member", "promote_member"):
        page = group.gm.client.post(group.gm.url(action, group.ana.member), follow=True)
        assert "Ana is no longer at this table" in text(page)
    assert not Link.objects.exists()


def test_a_removed_gm_who_is_invited_again_gets_a_new_players_seat(group):
    promote(group, group.ana)
    group.gm.post("remove_member", group.ana.member)
    group.ana.client.post(shared_path(group.gm.get("members")), {"name": "Ana"})
    seat = Member.objects.get(user=group.ana.user)
    assert seat != group.ana.member and not seat.is_gm


def test_renaming_a_member(group):
    assert list(errors(group.gm.post("member", group.ana.member, name="BEN"))) == ["name"]
    group.gm.post("member", group.ana.member, name="Anna")
    assert fresh(group.ana.member).name == "Anna"


def test_a_seat_link_says_what_becomes_of_a_password(client, group):
    give_password(group.ana, "ana-at-home")
    made = group.gm.post("seat_link", group.ana.member)
    for page in (group.gm.get("member", group.ana.member), made, client.get(shared_path(made))):
        assert "password" in text(page) and "no longer opens" in text(page)
        assert "ana-at-home" not in page.text


def test_a_seat_link_opened_in_the_seats_own_account_says_that_other_devices_keep_it(client, group):
    give_password(group.ana, "ana")
    path = seat_link(group.gm, group.ana)
    sign_in = soup(client.get(path)).select_one(".notice a")["href"]
    page = text(client.post(sign_in, {"username": "ana", "password": PASSWORD}, follow=True))
    assert "keeps the seat too" in page and "change your password" in page and "loses" not in page
    assert client.post(path).url == group.campaign.get_absolute_url()
    assert group.ana.get("table").status_code == 200
    assert Client().get(path).status_code == 404


def test_a_co_gm_is_offered_nothing_on_an_earlier_gms_seat(group):
    promote(group, group.ana)
    for name in ("member", "remove_member"):
        page = group.ana.client.get(group.ana.url(name, group.gm.member), follow=True)
        assert "Only Gwen, or someone who was a GM before them" in text(page)
        assert group.gm.member.pk not in page.text


def test_a_gm_is_not_offered_their_own_removal(group):
    page = group.gm.client.get(group.gm.url("remove_member", group.gm.member), follow=True)
    assert "cannot remove yourself" in text(page) and "Remove Gwen?" not in text(page)


@pytest.mark.parametrize("archived", [False, True])
@pytest.mark.parametrize("viewer", ["gm", "ana"])
def test_no_button_about_people_is_refused(group, viewer, archived):
    promote(group, group.ana)
    away = group.campaign.members.create(name="Imported", is_gm=True)
    seat_link(group.gm, group.ben)
    if archived:
        group.gm.post("archive_campaign")
    person, seats = getattr(group, viewer), [group.gm.member, group.ana.member, group.ben.member, away]
    pages = [person.url(name, seat) for name in ("member", "remove_member") for seat in seats]
    for url in (*pages, person.url("members"), person.url("own_seat")):
        page = person.client.get(url, follow=True)
        for form in soup(page).select("main form"):
            action = form.get("action", page.request["PATH_INFO"])
            reply = probe(person.client, "POST", action, fields_of(form), follow=True)
            assert reply.status_code == 200 and not soup(reply).select(".notice-error"), (url, action)


def test_seniority_survives_a_clock_that_is_set_back(client, group, monkeypatch):
    away = group.campaign.members.create(name="Imported", is_gm=True)
    promote(group, group.ana)
    earlier = timezone.now() - timedelta(minutes=10)
    monkeypatch.setattr(timezone, "now", lambda: earlier)
    promote(group, group.ben)
    client.post(shared_path(group.gm.post("seat_link", away)))
    for junior in (group.ben.client, client):
        junior.post(group.gm.url("demote_member", group.ana.member))
    assert fresh(group.ana.member).is_gm
    group.ben.post("demote_member", away)
    group.ana.post("demote_member", group.ben.member)
    assert not fresh(away).is_gm and not fresh(group.ben.member).is_gm
