"""The live page: nothing doubled, lost or stolen."""

import pytest
from playwright.sync_api import expect

from rolls.models import Entry
from tests.browser.table import board, call_check, card_ids, cards, press, send, sit
from tests.remote_group import seat_group


@pytest.fixture
def group(shared_server):
    return shared_server.call(seat_group)


@pytest.fixture
def gm(shared_server, laptop, group):
    return sit(laptop(shared_server, group.gm), group.gm)


@pytest.fixture
def ana(shared_server, phone, group):
    return sit(phone(shared_server, group.ana), group.ana)


@pytest.fixture
def roll_many(shared_server, remote, group):
    gm = remote(shared_server, group.gm)

    def roll(count):
        for number in range(count):
            assert gm.post("free_roll", formula="d6", reason=number).is_success

    return roll


def entries(campaign):
    return Entry.objects.filter(campaign=campaign).count()


@pytest.mark.parametrize("missed", [30, 80])
def test_a_phone_that_slept_shows_what_a_fresh_load_would(gm, ana, roll_many, missed):
    press(ana, "Climb", "#skills")
    send(ana)
    expect(cards(ana)).to_have_count(1)
    ana.context.set_offline(True)
    expect(ana.get_by_text("Disconnected")).to_be_visible()
    cards(gm).first.locator("summary").click()
    cards(gm).first.get_by_text("Fix or reveal").click()
    gm.once("dialog", lambda question: question.accept())
    press(gm, "Void")
    roll_many(missed)
    call_check(gm, "Spot")
    ana.context.set_offline(False)

    expect(ana.get_by_role("button", name="Roll Spot")).to_be_visible()
    expect(cards(ana).first.locator(".entry-text")).to_have_text(str(missed - 1))
    while ana.locator("#older").is_visible():
        count = cards(ana).count()
        ana.locator("#older").click()
        expect(cards(ana)).not_to_have_count(count)
    expect(cards(gm).first.locator(".entry-text")).to_have_text(str(missed - 1))
    assert card_ids(ana) == card_ids(gm)
    assert "voided" in cards(ana).last.get_attribute("class")


def test_the_page_holds_a_bounded_number_of_cards(ana, roll_many):
    roll_many(150)
    expect(cards(ana).first.locator(".entry-text")).to_have_text("149")
    expect(cards(ana)).to_have_count(120)
    ana.locator("#older").click()
    expect(ana.locator("#log .entry-text")).to_have_text([str(number) for number in reversed(range(150))])


def test_a_live_update_steals_neither_a_form_nor_the_scroll_position(gm, ana, roll_many):
    roll_many(20)
    expect(cards(ana)).to_have_count(20)
    reading = cards(ana).filter(has=ana.get_by_text("8", exact=True).and_(ana.locator(".entry-text")))
    reading.scroll_into_view_if_needed()
    ana.wait_for_timeout(500)
    top = reading.bounding_box()["y"]
    roll_many(3)
    expect(cards(ana)).to_have_count(23)
    assert reading.bounding_box()["y"] == pytest.approx(top, abs=2)

    press(ana, "Note")
    note = ana.get_by_role("textbox", name="Note")
    note.press_sequentially("Half a thou")
    call_check(gm, "Spot")
    expect(board(ana)).to_contain_text("Roll Spot")
    expect(note).to_be_focused()
    expect(note).to_have_value("Half a thou")


def test_a_double_tap_is_one_roll(shared_server, group, gm, ana):
    for skill in ("Spot", "Climb"):
        call_check(gm, skill)
    expect(board(ana)).to_contain_text("Roll Climb")
    ana.get_by_role("button", name="Roll Climb").dblclick(delay=60)
    expect(board(ana)).not_to_contain_text("Roll Climb")
    expect(board(ana)).to_contain_text("Roll Spot")
    assert shared_server.call(entries, group.campaign) == 1


def test_new_rolls_and_calls_are_announced_to_screen_readers(gm, ana):
    call_check(gm, "Spot", "No brainer 3")
    expect(ana.locator("#announcer")).to_have_text("The GM calls for Spot")
    ana.get_by_role("button", name="Roll Spot").press("Enter")
    expect(gm.locator("#announcer")).to_contain_text("Mira Spot")
