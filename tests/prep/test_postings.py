"""A scene's text that was posted more than once, and taking it back."""

from rolls.models import Entry, Scene
from tests.moves import board, fresh, log, play
from tests.prep.making import scene
from tests.transfer.helpers import exported, send_campaign


def post(group, made):
    return play(group.gm, "read_aloud", made, card=fresh(made).posted_id or "")


def take_back(group, made):
    play(group.gm, "take_back_text", made, card=fresh(made).posted_id)


def seen(campaign):
    return list(campaign.entries.filter(kind="scene", audience="everyone"))


def test_taking_back_takes_every_posting_even_if_the_scene_was_edited_between(group):
    made = scene(group, text="The miller did it.", on=True)
    post(group, made)
    Scene.objects.update(name="The mill", text="Flour")
    for _ in range(2):
        post(group, made)
    take_back(group, made)
    assert "mill" not in log(group.ana) and "Flour" not in log(group.ana)
    assert "Take it back" not in board(group.gm)


def test_another_scene_of_the_same_title_and_text_stays(group):
    first, second = (scene(group, text="Fog") for _ in range(2))
    stays = post(group, first)
    post(group, second)
    take_back(group, second)
    assert seen(group.campaign) == [stays]


def test_an_earlier_sessions_posting_takes_a_tap_of_its_own(group):
    made = scene(group, text="Fog", on=True)
    last_week = post(group, made)
    Entry.objects.update(session=group.campaign.play_sessions.create(number=99))
    tonight = post(group, made)
    Entry.objects.filter(pk=tonight.pk).update(session=group.campaign.play_sessions.create(number=100))
    for _ in range(2):
        play(group.gm, "take_back_text", made, card=tonight.pk)
    assert seen(group.campaign) == [last_week]
    assert "Take it back" in board(group.gm)
    take_back(group, made)
    assert seen(group.campaign) == []


def test_postings_can_be_taken_back_after_the_campaign_has_moved(group):
    made = scene(group, text="Fog")
    for _ in range(2):
        post(group, made)
    moved = group.gm.campaign = send_campaign(group.gm, exported(group.campaign)).campaign
    take_back(group, moved.scenes.get())
    assert (len(seen(group.campaign)), seen(moved)) == (2, [])
