"""A player takes advantage with one tap, wherever they roll."""

from playwright.sync_api import expect

from tests.browser.table import COUNT_TAPS, board, call_check, cards, pick, press, sit, taps
from tests.fights.brawl import Brawl
from tests.house_rules import play_with
from tests.remote_group import remote


def seat_with_advantage():
    return remote(play_with(Brawl("d20"), advantage=True))


def test_advantage_takes_one_tap_and_lasts_for_one_roll(shared_server, laptop, phone):
    group = shared_server.call(seat_with_advantage)
    gm, ana = laptop(shared_server, group.gm), phone(shared_server, group.ana)
    ana.add_init_script(COUNT_TAPS)
    sit(gm, group.gm)
    sit(ana, group.ana)
    call_check(gm, "Spot", "15")
    press(ana, "Spot with Advantage 64%")
    expect(cards(ana).first.locator(".die")).to_have_count(2)
    assert taps(ana) == 1

    press(ana, "Climb", "#table")
    pick(ana, "15", "Disadvantage")
    expect(ana.locator("#odds")).to_contain_text("25%")
    ana.keyboard.press("Escape")
    press(ana, "Climb", "#table")
    expect(ana.locator("#dialog").get_by_label("Disadvantage")).not_to_be_checked()
    expect(board(ana)).not_to_contain_text("Advantage")
