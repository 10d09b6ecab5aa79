"""Who can fetch a scene's picture, and when."""

import pytest
from django.db import connection
from django.test import Client
from django.urls import reverse

from campaigns.models.people import new_token
from rolls.models import Picture, Scene
from rolls.pictures import services
from rolls.prep import picture_views
from tests.moves import board, fresh, log, play
from tests.pictures.making import choose, drawn, give_picture
from tests.prep.making import scene
from tests.prep.test_costs import queries_of
from tests.prep.test_postings import post, take_back


@pytest.fixture
def mill(group):
    group.campaign.screen_token = new_token()
    group.campaign.save()
    made = scene(group, "The mill", on=True)
    give_picture(group, made)
    return made


def who_gets(group, picture_id):
    """Ask as a browser does that has the picture already, and as one that has not."""
    askers = {
        "gm": (group.gm.client, group.gm.url("picture", picture_id)),
        "ana": (group.ana.client, group.ana.url("picture", picture_id)),
        "screen": (Client(), reverse("screen_picture", args=[group.campaign.screen_token, picture_id])),
    }
    allowed = set()
    for name, (client, url) in askers.items():
        first, again = client.get(url), client.get(url, headers={"If-None-Match": f'"{picture_id}"'})
        assert (first.status_code, again.status_code) in ((200, 304), (404, 404))
        if first.status_code == 200:
            assert first["Cache-Control"] == again["Cache-Control"] == "private, no-cache"
            assert first.content == Picture.objects.get(pk=picture_id).jpeg
            allowed.add(name)
    assert (group.ana.get("enlarge_picture", picture_id).status_code == 200) == ("ana" in allowed)
    assert (picture_id in group.ana.get("table").text) == ("ana" in allowed)
    return allowed


def test_players_get_it_only_while_it_is_posted(group, mill):
    assert who_gets(group, mill.picture_id) == {"gm"}
    assert "Post the picture" in board(group.gm)
    post(group, mill)
    assert who_gets(group, mill.picture_id) == {"gm", "ana", "screen"}
    take_back(group, mill)
    assert who_gets(group, mill.picture_id) == {"gm"}


def test_a_removed_member_and_a_revoked_screen_get_it_no_more(group, mill):
    post(group, mill)
    group.gm.post("remove_member", group.ana.member)
    group.gm.post("screen_settings", action="revoke")
    on_screen = reverse("screen_picture", args=[group.campaign.screen_token, mill.picture_id])
    for url in (group.ana.url("picture", mill.picture_id), on_screen):
        for headers in ({}, {"If-None-Match": f'"{mill.picture_id}"'}):
            assert group.ana.client.get(url, headers=headers).status_code == 404


def test_a_replacement_waits_to_be_posted_and_the_old_picture_is_gone(group, mill):
    old, card = mill.picture_id, post(group, mill)
    new = give_picture(group, mill, drawn(colour="red"))
    assert (who_gets(group, old), who_gets(group, new)) == (set(), {"gm"})
    assert group.campaign.entries.latest("number").redraws == card
    assert "✓ Again" not in board(group.gm)
    post(group, mill)
    assert "✓ Again" in board(group.gm)
    assert who_gets(group, new) == {"gm", "ana", "screen"}


@pytest.mark.parametrize("view", ["remove_picture", "delete_scene"])
def test_a_card_keeps_its_title_when_the_picture_or_the_scene_is_deleted(group, mill, view):
    card = post(group, mill)
    group.gm.post(view, mill, shown=mill.picture_id)
    assert who_gets(group, mill.picture_id) == set() and not Picture.objects.exists()
    assert group.campaign.entries.latest("number").redraws == card
    assert "The mill" in log(group.ana)


def test_the_same_upload_again_changes_nothing(group, mill):
    post(group, mill)
    assert choose(group.gm, mill, drawn(), shown="").status_code == 204
    assert "ana" in who_gets(group, mill.picture_id)


def test_a_page_left_open_neither_replaces_nor_removes_a_newer_picture(group, mill):
    old, new = mill.picture_id, give_picture(group, mill, drawn(colour="red"))
    refused = choose(group.gm, mill, drawn(colour="blue"), shown=old)
    assert "The picture changed" in refused.text and new in refused.text
    play(group.gm, "remove_picture", mill, shown=old)
    assert fresh(mill).picture_id == new


def test_a_refused_file_leaves_the_picture(group, mill):
    refused = choose(group.gm, mill, drawn("GIF"))
    assert refused.status_code == 422 and "not a JPEG, PNG or WebP" in refused.text
    assert fresh(mill).picture_id == mill.picture_id


def test_a_full_campaign_can_only_replace_its_pictures(group, mill, monkeypatch):
    monkeypatch.setattr(services, "MAX_PICTURES", 1)
    assert "no room for more" in choose(group.gm, scene(group), drawn()).text
    assert give_picture(group, mill, drawn(colour="red")) == Picture.objects.get().pk


def test_decoding_holds_no_lock_and_the_scene_may_go_meanwhile(group, mill, monkeypatch):
    outside = len(connection.atomic_blocks)

    def decode(_):
        assert len(connection.atomic_blocks) == outside
        group.gm.post("delete_scene", mill)
        return drawn("JPEG")

    monkeypatch.setattr(picture_views, "reencode", decode)
    assert choose(group.gm, mill, drawn()).status_code == 404
    assert not Picture.objects.exists()


def test_pages_read_no_picture(group, mill):
    post(group, mill)
    pages = [(group.ana, "table"), (group.gm, "table"), (group.gm, "prep"), (group.gm, "scene", mill)]
    queries = queries_of(lambda: [person.get(*page) for person, *page in pages])
    assert not [sql for sql in queries if "rolls_picture" in sql]
    assert not [sql for sql in queries_of(lambda: group.gm.post("delete_scene", mill)) if "jpeg" in sql]
    assert not Scene.objects.exists()
