"""A clue on a small phone: it waits for the hero point, is noticed, and is shared in one tap."""

from django.test import override_settings
from playwright.sync_api import expect

from campaigns.models import Campaign, Character
from tests.browser.table import press, show_faces, sit
from tests.group import Group
from tests.moves import call, play
from tests.remote_group import RemotePerson

NOISE = "The dog wakes, and a light comes on in the miller’s window. Someone is counting coins up there."


@override_settings(ALLOWED_HOSTS=["testserver"])
def a_private_call():
    group = Group("2d8")
    Campaign.objects.filter(pk=group.campaign.pk).update(real_dice=True)
    call(group, "Spot", group.mira, target=14, audience="private", lose_text=NOISE)
    return RemotePerson(group.ana), RemotePerson(group.ben), RemotePerson(group.gm)


def test_a_clue_waits_arrives_and_is_shared(shared_server, phone):
    ana, ben, gm = (sit(phone(shared_server, each), each) for each in shared_server.call(a_private_call))
    ana.set_viewport_size({"width": 320, "height": 568})
    ana.get_by_label("Real dice").check()
    press(ana, "Roll Spot", "#board")
    show_faces(ana, 2, 3)
    expect(gm.locator("#log .kind-held_clue")).to_contain_text(NOISE)
    assert NOISE not in ana.content()
    press(ana, "No, thanks")
    expect(ana.locator("#log .tone-clue")).to_contain_text(NOISE)
    expect(ana.locator(".offer")).to_have_count(0)
    press(ana, "Share with the table")
    expect(ben.locator("#log .tone-clue")).to_contain_text(NOISE)
    expect(ben.locator("#log .roll")).to_have_count(0)


@override_settings(ALLOWED_HOSTS=["testserver"])
def two_answers():
    group = Group("2d8")
    Character.objects.filter(campaign=group.campaign).update(hero_points=0)
    asked = call(group, "Spot", group.mira, group.tam, target=90, win_text=NOISE, lose_text=NOISE)
    play(group.ana, "answer", asked, group.mira)
    play(group.ben, "answer", asked, group.tam)
    return RemotePerson(group.ana)


def test_a_text_that_two_earn_is_spelt_out_once(shared_server, phone):
    ana = shared_server.call(two_answers)
    texts = sit(phone(shared_server, ana), ana).locator("#log .tone-clue .entry-text")
    expect(texts).to_have_count(2)
    expect(texts.first).to_be_visible()
    expect(texts.last).to_be_hidden()
