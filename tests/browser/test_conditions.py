"""Giving conditions by tapping."""

from playwright.sync_api import expect

from tests.browser.table import COUNT_TAPS, open_tool, pick, press, seat_with_real_dice, send, sit, taps


def test_a_blessing_takes_no_typed_number_and_any_condition_three_taps(shared_server, phone):
    group = shared_server.call(seat_with_real_dice, "d20")
    gm = phone(shared_server, group.gm)
    gm.add_init_script(COUNT_TAPS)
    sit(gm, group.gm)
    open_tool(gm, "Start a fight")
    send(gm)
    mira, tam = (gm.locator(".order li", has_text=name) for name in ("Mira", "Tam"))

    def tap_through(row, tile):
        taps(gm)
        row.click()
        press(gm, "Conditions", "#dialog")
        press(gm, tile, "#dialog")
        assert taps(gm) == 3

    tap_through(mira, "Other words")
    gm.get_by_label("Or any words").fill("Blessed")
    pick(gm, "Tam", "10 rounds", "+1d4")
    send(gm)
    expect(gm.locator(".order .conditions")).to_have_text(["Blessed", "Blessed"])

    for tile, shown in [
        ("Poisoned", "Blessed, Poisoned"),
        ("Blessed", "Poisoned"),
        ("Blessed +1d4 to attacks and saves, 10 rounds", "Poisoned, Blessed"),
    ]:
        tap_through(tam, tile)
        expect(tam.locator(".conditions")).to_have_text(shown)
