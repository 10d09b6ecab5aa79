"""Whoever had a seat is told why it is gone. Nobody else learns anything."""

import pytest
from django.test import Client

from campaigns.models import Campaign, new_id
from tests.campaigns.pages import fresh, shared_path, text

from .asking import asking, give_password


def remove(group):
    group.gm.post("remove_member", group.ana.member)


def leave(group):
    group.ana.post("leave_campaign")


def move_by_link(group):
    Client().post(shared_path(group.gm.post("seat_link", group.ana.member)))


def move_by_request(group):
    group.gm.post("allow_seat_request", asking(group, "Ana").request)


def delete(group):
    group.gm.post("delete_campaign", name=fresh(group.campaign).name)


LOSSES = [
    (remove, "The GM removed you"),
    (leave, "You left"),
    (move_by_link, "moved to another device"),
    (move_by_request, "moved to another device"),
    (delete, "has been deleted"),
]


@pytest.mark.parametrize(("lose", "told"), LOSSES)
def test_whoever_had_the_seat_is_told_and_outsiders_are_not(group, lose, told):
    lose(group)
    tap = group.ana.client.post(group.ana.url("note"), headers={"HX-Request": "true"})
    assert tap["Content-Type"].startswith("text/plain")
    for reply in (tap, group.ana.get("table"), group.ana.get("history"), group.ana.get("stream")):
        assert reply.status_code == 404 and told in reply.text
    assert told in text(group.ana.client.get("/account/"))
    real, unknown = group.outsider.get("table"), group.outsider.client.get(f"/c/{new_id()}/")
    assert (real.status_code, real.content) == (unknown.status_code, unknown.content)


def test_someone_who_was_removed_learns_nothing_of_what_came_after(group):
    remove(group)
    before = text(group.ana.get("table"))
    Campaign.objects.update(name="A Later Name")
    assert text(group.ana.get("table")) == before
    delete(group)
    assert text(group.ana.get("table")) == before


def test_an_account_with_a_password_is_told_what_it_still_opens(group):
    give_password(group.ana, "ana")
    move_by_link(group)
    assert "Your password no longer opens this campaign" in text(group.ana.get("table"))


def test_getting_the_seat_back_ends_the_notice(group):
    move_by_link(group)
    group.gm.post("allow_seat_request", asking(group, "Ana", group.ana.client).request)
    assert fresh(group.ana.member).user == group.ana.user
    assert "moved" not in text(group.ana.client.get("/account/"))


def test_a_seat_that_is_merged_into_another_is_not_called_lost(group):
    group.ben.client.post(shared_path(group.gm.post("seat_link", group.ana.member)))
    assert "Seats that you had" not in text(group.ben.client.get("/account/"))
