"""A retry or a reload makes no second link, and stops none."""

import pytest
from django.test import Client

from campaigns.models import Link, new_id
from tests.campaigns.forms import button
from tests.campaigns.pages import fresh, shared_path, text
from tests.secrets.probing import rows


@pytest.fixture(params=["seat link", "seat link after an import", "invite for a GM"])
def make(request, client, group, owner):
    if request.param == "seat link":
        return button(group.gm.client, group.gm.url("member", group.ana.member), "Make a seat link")
    if request.param == "seat link after an import":
        group.campaign.members.create(name="Cy")
        return button(group.gm.client, group.gm.url("members"), "Seat link")
    client.force_login(owner)
    return button(client, "/gms/", "Invite a GM")


def test_a_repeat_shows_the_same_link(make):
    path = shared_path(make())
    assert shared_path(make()) == path
    assert Client().get(path).status_code == 200 and Link.objects.count() == 1


def test_a_repeat_does_not_revive_a_link_that_is_gone(make):
    path = shared_path(make())
    Link.objects.all().delete()
    assert "No new one was made" in text(make())
    assert Client().get(path).status_code == 404 and not Link.objects.exists()


def test_nothing_stored_gives_the_link_away(make):
    key = new_id()
    token = shared_path(make(key=key)).split("/")[2]
    assert key not in str(rows()) and token not in str(rows())


def test_a_repeat_leaves_a_newer_link_working(make):
    make()
    newer = shared_path(make(key=new_id()))
    make()
    assert Client().get(newer).status_code == 200


def test_one_key_makes_different_links_for_different_seats(group):
    key = new_id()
    paths = {shared_path(group.gm.post("seat_link", each.member, key=key)) for each in (group.ana, group.ben)}
    assert [Client().get(path).status_code for path in paths] == [200, 200]


def test_the_list_shows_a_waiting_link_in_place_of_the_button_that_would_stop_it(group):
    group.gm.post("seat_link", group.campaign.members.create(name="Cy"))
    page = group.gm.get("members")
    assert "Seat link waiting" in text(page) and "/seat-link/" not in page.text


def test_replacing_the_invite_again_keeps_the_new_one(group):
    replace = button(group.gm.client, group.gm.url("members"), "Replace the invite")
    assert shared_path(replace()) == shared_path(replace())
    assert fresh(group.campaign).invite_token != group.campaign.invite_token


def test_removing_someone_again_keeps_the_new_invite(group):
    remove = button(group.gm.client, group.gm.url("remove_member", group.ana.member), "Remove")
    assert shared_path(remove()) == shared_path(remove())


def test_cancelling_a_link_that_was_used_says_so(group):
    path = shared_path(group.gm.post("seat_link", group.ana.member))
    cancel = button(group.gm.client, group.gm.url("member", group.ana.member), "Cancel the link")
    Client().post(path)
    assert "has been used" in text(cancel())


@pytest.mark.parametrize("label", ["Cancel invite", "Allow no new campaigns"])
def test_the_owners_buttons_can_be_tapped_twice(client, owner, group, label):
    client.force_login(owner)
    client.post("/gms/invite/")
    tap = button(client, "/gms/", label)
    assert [tap().status_code for _ in range(2)] == [200, 200]


def test_stopping_an_account_that_is_no_gms_does_not_name_it(client, owner, group):
    client.force_login(owner)
    assert group.ana.user.username not in client.post(f"/gms/{group.ana.user.pk}/stop/", follow=True).text
