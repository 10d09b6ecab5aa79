"""What matters most keeps its place on a small screen."""

import pytest
from playwright.sync_api import expect

from tests.browser.controls import expect_whole
from tests.browser.table import (
    board,
    call_check,
    cards,
    pick,
    press,
    seat_with_real_dice,
    send,
    show_faces,
    sit,
)


@pytest.fixture
def table(shared_server, phone):
    """Ana has just failed a Climb."""
    group = shared_server.call(seat_with_real_dice)
    gm, ana = (sit(phone(shared_server, person), person) for person in (group.gm, group.ana))
    ana.get_by_label("Real dice").check()
    press(ana, "Climb", "#skills")
    pick(ana, "Tricky 14")
    ana.locator("#submit").click()
    show_faces(ana, 2, 3)
    expect(board(ana)).to_contain_text("Add a hero point")
    return gm, ana


def test_an_offer_that_is_turned_down_stays_away(table):
    gm, ana = table
    press(ana, "No, thanks")
    call_check(gm, "Spot")
    expect(board(ana)).to_contain_text("Roll Spot")
    assert "Add a hero point" not in board(ana).inner_text()
    ana.reload()
    assert "Add a hero point" not in board(ana).inner_text()


def test_a_call_stays_in_sight_on_a_phone_turned_sideways(table):
    gm, ana = table
    ana.set_viewport_size({"width": 740, "height": 360})
    call_check(gm, "Spot")
    press(gm, "Roll for Tam")
    expect(cards(ana).first).to_contain_text("Tam Spot")
    expect_whole(ana, ana.locator(".line[open] button"))


def test_a_corrected_roll_is_shown_without_the_arithmetic_that_was_open(table):
    gm, _ = table
    press(gm, "Log")
    cards(gm).first.locator("summary").click()
    cards(gm).first.get_by_text("Fix or reveal").click()
    press(gm, "Correct", "#dialog")
    pick(gm, "No brainer 3")
    send(gm)
    expect(cards(gm).first).to_contain_text("corrected")
    press(gm, "Pending")
    gm.evaluate("htmx.trigger(document.body, 'board:drawn')")
    expect(gm.locator("#latest")).to_contain_text("Corrected")
    assert not gm.locator("#latest .sums").is_visible()
