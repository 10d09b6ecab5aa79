"""Counters take one tap at the table, and a rest refills them."""

from playwright.sync_api import expect

from tests.browser.table import press, send, sit
from tests.counters.sheets import ARROWS, GOLD, KI, SLOTS, give
from tests.fights.brawl import Brawl
from tests.remote_group import remote


def seat_with_counters():
    group = Brawl("d20")
    give(group.mira, SLOTS, ARROWS, KI, GOLD)
    return remote(group)


def test_every_quick_tap_counts_and_a_rest_shows_on_the_phone(shared_server, laptop, phone):
    group = shared_server.call(seat_with_counters)
    gm, ana = laptop(shared_server, group.gm), phone(shared_server, group.ana)
    sit(gm, group.gm)
    sit(ana, group.ana)
    dock = ana.locator(".dock")
    dock.get_by_label("Arrows: take one off").click(click_count=3)
    expect(dock).to_contain_text("9/20")

    press(ana, "Gold 150")
    ana.get_by_role("spinbutton", name="How much").fill("1200")
    send(ana)
    expect(dock).to_contain_text("1350")

    press(gm, "Mira", "#party")
    for left in ("8/20", "7/20"):
        press(gm, "Arrows: take one off", "#dialog")
        expect(gm.locator("#dialog")).to_contain_text(left)
    gm.keyboard.press("Escape")
    press(gm, "Rest the party")
    press(gm, "Short rest", "#dialog")
    expect(dock).to_contain_text("2/2")
    expect(dock).to_contain_text("1/3")
