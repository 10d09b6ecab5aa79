"""A modifier that is dice, from the GM's call to the player's card."""

from playwright.sync_api import expect

from tests.browser.table import board, cards, more_options, pick, press, seat_with_real_dice, send, sit


def test_the_odds_follow_the_modifiers_as_they_are_typed_and_stepped(shared_server, laptop, phone):
    group = shared_server.call(seat_with_real_dice)
    gm = sit(laptop(shared_server, group.gm), group.gm)
    ana = sit(phone(shared_server, group.ana, viewport={"width": 360, "height": 640}), group.ana)
    press(gm, "Call a check")
    pick(gm, "Climb", "Tricky 14")
    more_options(gm)
    gm.get_by_role("spinbutton", name="Flat modifier").fill("-1d4")
    expect(gm.locator("#div_id_who .chip > span", has_text="Mira")).to_have_attribute("data-mark", "13%")
    send(gm)
    expect(board(ana)).to_contain_text("Modifier −1d4")

    press(ana, "Options")
    added = ana.get_by_role("spinbutton", name="Add a modifier")
    added.fill("2d6 + 0")
    expect(ana.locator("#odds")).to_contain_text("−1d4+2d6+3 vs 14")
    press(ana, "Raise Add a modifier")
    expect(added).to_have_value("2d6+1")
    expect(ana.locator("#odds")).to_contain_text("−1d4+2d6+4 vs 14")
    press(ana, "Roll", "#dialog")
    expect(cards(gm).first.locator(".die")).to_have_count(5)
    expect(cards(gm).first).to_contain_text("Ana added +2d6+1")
