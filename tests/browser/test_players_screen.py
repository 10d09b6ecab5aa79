"""On a small phone at a busy table: what is asked, the newest result and the skills are in view at once."""

import pytest
from django.test import override_settings
from playwright.sync_api import expect

from campaigns.models import Campaign
from tests.browser.table import board, call_check, cards, press, send, show_faces, sit
from tests.group import Group
from tests.moves import call, challenge, play
from tests.remote_group import RemotePerson

SMALL = {"width": 360, "height": 640}


@override_settings(ALLOWED_HOSTS=["testserver"])
def much_pending(more_challenges=0):
    """Two calls, two challenges and a fight, in which Tam acts before Mira."""
    group = Group("2d8")
    Campaign.objects.filter(pk=group.campaign.pk).update(real_dice=True)
    for name in ("Swim", "Ride", "Lore", "Haggle"):
        group.add_skill(name, "Agility")
    for name in ("The chase", "The flood", *map(str, range(more_challenges))):
        challenge(group, "Climb", "Spot", "Sneak", name=name)
    play(group.gm, "start_fight")
    play(group.ana, "declare", group.mira, actions=1, hand="on", **{"face-1": 2})
    play(group.ben, "declare", group.tam, actions=1, hand="on", **{"face-1": 7})
    play(group.ben, "free_roll", group.tam, formula="2d6")
    call(group, "Climb", difficulty=11, reason="Up the harbour wall")
    call(group, "Spot", difficulty=14, reason="Something moves in the reeds")
    return RemotePerson(group.gm), RemotePerson(group.ana)


@pytest.fixture
def seat(shared_server, phone, laptop):
    def seat(*args):
        gm, ana = shared_server.call(much_pending, *args)
        return sit(laptop(shared_server, gm), gm), sit(phone(shared_server, ana, viewport=SMALL), ana)

    return seat


def line(page, title):
    return page.locator(".line > summary").filter(has=page.get_by_role("heading", name=title))


def expect_open(page, title):
    expect(page.locator(".line[open] h2")).to_contain_text([title])
    expect(page.locator(".line[open]")).to_have_count(1)


def expect_all_in_view(page, button):
    newest = page.locator("#log .roll summary").first
    for each in (page.get_by_role("button", name=button), newest, page.locator("#skills .tile").first):
        expect(each).to_be_in_viewport(ratio=0.99)


def test_on_waking_everything_is_in_view_and_one_tap_answers(seat):
    _, ana = seat()
    expect_all_in_view(ana, "Roll Spot")
    others = ana.locator(".line:not([open]) > summary")
    gists = ["Your roll · Up the harbour wall", "Now Tam · next Mira", *["0 of 2 successes"] * 2]
    expect(others).to_contain_text(gists)
    for each in others.all():
        expect(each).to_be_in_viewport(ratio=0.99)
        assert each.bounding_box()["height"] == 44

    press(ana, "Roll Spot")
    expect(cards(ana).first).to_contain_text("Mira Spot")
    expect_all_in_view(ana, "Roll Climb")


def test_many_lines_leave_the_newest_result_in_view(seat):
    _, ana = seat(8)
    expect_all_in_view(ana, "Roll Spot")
    line(ana, "The chase").click()
    expect_all_in_view(ana, "Options for Sneak")


def test_what_was_opened_stays_open_but_for_a_new_call(seat):
    gm, ana = seat()
    line(ana, "Round 1").press("Enter")
    expect_open(ana, "Round 1")
    press(gm, "Done: Tam")
    expect(line(ana, "Round 1")).to_contain_text("Your turn")
    expect_open(ana, "Round 1")
    expect(line(ana, "Round 1")).to_be_focused()

    call_check(gm, "Sneak")
    expect_open(ana, "Sneak")
    expect(ana.locator(".line").first).to_contain_text("Roll Sneak")
    expect(line(ana, "Round 1")).to_contain_text("Your turn")
    expect_all_in_view(ana, "Roll Sneak")
    press(ana, "Roll Sneak")
    expect_open(ana, "Round 1")

    press(ana, "Done")
    expect_open(ana, "Spot")
    line(ana, "Spot").click()
    expect(ana.locator(".line[open]")).to_have_count(0)


def test_a_call_shows_itself_over_a_form_which_keeps_what_was_typed(seat):
    gm, ana = seat()
    ana.get_by_label("Real dice").check()
    press(ana, "Note")
    note = ana.get_by_role("textbox", name="Note")
    note.fill("The ferryman lies")
    call_check(gm, "Sneak")
    expect(ana.get_by_role("alert").filter(has_text="The GM calls for Sneak")).to_be_in_viewport(ratio=1)
    expect(note).to_be_focused()

    press(ana, "Show", "#dialog")
    expect(board(ana).get_by_role("button", name="Roll Sneak")).to_be_focused()
    press(ana, "Roll Sneak")
    show_faces(ana, 4, 5)
    expect(cards(ana).first).to_contain_text("Mira Sneak")
    press(ana, "Back to")
    expect(note).to_have_value("The ferryman lies")
    send(ana)
    expect(cards(gm).first).to_contain_text("The ferryman lies")
    expect(ana.locator("#back-to-form")).to_be_hidden()
