"""Pictures in copies, exports and adventure files."""

import base64
import io
import json
import random

import pytest

from config.gateway.body import UPLOAD_LIMIT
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


def test_an_adventure_is_refused_if_its_pictures_have_no_room(pictured, monkeypatch):
    monkeypatch.setattr(merging, "MAX_PICTURES", 1)
    assert "at most 1 pictures" in text_of(preview(Group("2d8"), file_of(pictured)))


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


def test_a_campaign_at_its_allowance_is_imported_and_added(group):
    # Noise in the scan's data is still a picture, and can't be compressed.
    plain = drawn("JPEG")
    noise = random.Random(1).randbytes(MAX_PICTURE_BYTES - len(plain)).replace(b"\xff", b"\xfe")
    jpeg, campaign = plain[:-2] + noise + plain[-2:], group.campaign
    for position in range(1, MAX_PICTURES + 1):
        picture = campaign.pictures.create(jpeg=jpeg)
        Scene.objects.create(campaign=campaign, position=position, name=f"Room {position}", picture=picture)
    other, file = Group("2d8"), file_of(group)
    # The rest of a campaign has 32 MB, even if its file is not compressed.
    assert len(file) + 32 * 2**20 < MAX_UPLOAD_MB * 2**20 < UPLOAD_LIMIT
    add(other, file)
    assert other.campaign.pictures.filter(jpeg=jpeg).count() == MAX_PICTURES
    other.campaign.delete()
    moved = send_campaign(group.gm, exported(campaign)).campaign
    assert moved.pictures.filter(jpeg=jpeg).count() == MAX_PICTURES
