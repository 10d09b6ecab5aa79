"""Pictures in copies, exports and adventure files."""

import base64
import io
import json
import random

import pytest

from config.gateway.body import CAMPAIGN_FILE_LIMIT
from rolls.models import Picture, Scene
from rolls.models.pictures import MAX_PICTURE_BYTES, MAX_PICTURES
from rolls.transfer import merging
from rolls.transfer.reading import MAX_UPLOAD_MB, read_adventure
from tests.group import Group
from tests.pictures.making import drawn, give_picture
from tests.prep.making import scene
from tests.prep.test_adventures import add, copy, file_of, preview
from tests.prep.test_postings import post
from tests.transfer.helpers import exported, send_campaign, text_of


@pytest.fixture
def pictured(group):
    for colour in ("red", "blue"):
        give_picture(group, made := scene(group, colour), drawn(colour=colour))
    post(group, made)
    return group


def pictures_of(campaign):
    return list(campaign.scenes.values_list("name", "picture__jpeg"))


def fill(campaign, count, jpeg):
    for position in range(1, count + 1):
        picture = campaign.pictures.create(jpeg=jpeg)
        Scene.objects.create(campaign=campaign, position=position, name=f"Room {position}", picture=picture)


def test_a_copy_and_an_added_adventure_have_pictures_of_their_own_that_are_not_posted(pictured):
    other, ours = Group("2d8"), pictures_of(pictured.campaign)
    add(other, file := file_of(pictured))
    assert pictures_of(other.campaign) == pictures_of(copy(pictured)) == ours
    assert Picture.objects.count() == 6
    assert other.ana.get("picture", other.campaign.scenes.last().picture_id).status_code == 404
    assert merging.Merge(other.campaign, read_adventure(io.BytesIO(file))).is_empty


def test_a_scene_with_another_picture_is_another_scene(pictured):
    file = file_of(pictured)
    give_picture(pictured, pictured.campaign.scenes.first(), drawn(colour="green"))
    add(pictured, file)
    assert [name for name, _ in pictures_of(pictured.campaign)] == ["red", "blue", "red"]


def test_a_deleted_campaign_leaves_no_picture(pictured):
    pictured.gm.post("delete_campaign", name=pictured.campaign.name)
    assert not Picture.objects.exists()


def test_a_files_pictures_are_checked(pictured):
    plain = drawn("JPEG")
    others = [drawn(), b"<svg/>", plain[:-9], plain + b"<html>", plain[:160] + plain[-2:]]
    others += [
        drawn("JPEG", **each) for each in ({"size": (2001, 1)}, {"comment": "Hi"}, {"progressive": True})
    ]
    changes = [("pictures", {"jpeg": base64.b64encode(each).decode()}, "not a plain JPEG") for each in others]
    good = exported(pictured.campaign)
    first = json.loads(good)["scenes"][0]["picture"]
    changes += [
        ("pictures", {"jpeg": base64.b64encode(bytes(MAX_PICTURE_BYTES + 1)).decode()}, "wrong value"),
        ("scenes", {"picture": first}, "has the same picture"),
        ("scenes", {"picture": None}, "belongs to no scene"),
        ("entries", {"kind": "note"}, "only a posted scene"),
    ]
    for section, change, problem in changes:
        file = json.loads(good)
        file[section][-1] |= change
        sent = send_campaign(pictured.gm, json.dumps(file))
        assert sent.campaign is None and problem in sent.text


def test_an_adventure_fills_the_last_of_the_room_for_pictures(pictured, monkeypatch):
    other, file = Group("2d8"), file_of(pictured)
    give_picture(other, scene(other, "green"))
    monkeypatch.setattr(merging, "MAX_PICTURES", 2)
    assert "at most 2 pictures" in text_of(preview(other, file))
    monkeypatch.setattr(merging, "MAX_PICTURES", 3)
    add(other, file)
    assert other.campaign.pictures.count() == 3


def test_a_campaign_with_the_most_pictures_is_imported_and_added(group):
    other = Group("2d8")
    fill(group.campaign, MAX_PICTURES, drawn("JPEG"))
    add(other, file_of(group))
    moved = send_campaign(group.gm, exported(group.campaign)).campaign
    assert other.campaign.pictures.count() == moved.pictures.count() == MAX_PICTURES


def test_the_largest_pictures_fit_the_limits_on_files(group, monkeypatch):
    # Noise in the scan's data is still a picture, and can't be compressed.
    plain = drawn("JPEG")
    noise = random.Random(1).randbytes(MAX_PICTURE_BYTES - len(plain)).replace(b"\xff", b"\xfe")
    jpeg, count = plain[:-2] + noise + plain[-2:], 5
    fill(group.campaign, count, jpeg)
    other, file = Group("2d8"), file_of(group)
    # Beside the most pictures, the rest of a campaign has 32 MB, even if it is not compressed.
    with_all_pictures = len(file) + (MAX_PICTURES - count) * len(base64.b64encode(jpeg))
    assert with_all_pictures + 32 * 2**20 < MAX_UPLOAD_MB * 2**20 < CAMPAIGN_FILE_LIMIT
    monkeypatch.setattr("rolls.transfer.reading.MAX_ADDED_MB", 1)
    add(other, file)
    moved = send_campaign(group.gm, exported(group.campaign)).campaign
    assert [each.pictures.filter(jpeg=jpeg).count() for each in (other.campaign, moved)] == [count, count]
