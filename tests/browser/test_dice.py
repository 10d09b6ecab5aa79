"""Free rolls and real dice on a small phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.table import COUNT_TAPS, cards, press, seat_with_real_dice, send, sit, taps

SMALL = {"width": 360, "height": 640}


@pytest.fixture
def ana(shared_server, phone):
    person = shared_server.call(seat_with_real_dice).ana
    page = phone(shared_server, person, viewport=SMALL)
    page.add_init_script(COUNT_TAPS)
    return sit(page, person)


def type_dice(page, formula):
    page.locator("#any-dice").click()
    expect(page.locator("#dialog")).to_be_visible()
    page.locator("[name=formula]").fill(formula)


def test_a_saved_roll_takes_one_tap_and_a_big_total_is_in_view(ana):
    type_dice(ana, "99d6 dragon’s breath")
    press(ana, "d6", ".dice-tray")
    press(ana, "Save it")
    expect(ana.locator(".saved-roll")).to_be_visible()
    taps(ana)
    press(ana, "dragon’s breath 100d6", "#dialog")
    expect(cards(ana).first.locator(".die")).to_have_count(100)
    assert taps(ana) == 1
    expect(cards(ana).first.locator(".total")).to_be_in_viewport(ratio=1)

    type_dice(ana, "")
    press(ana, "Forget", "#dialog")
    expect(ana.locator("[name=formula]")).to_have_value("100d6 # dragon’s breath")
    expect(ana.locator(".saved-roll")).to_have_count(0)


def test_real_dice_move_on_by_themselves(ana):
    def tap_faces(*faces):
        for face in faces:
            shown = ana.get_by_role("radio", name=str(face))
            expect(shown).to_be_in_viewport(ratio=1)
            shown.click()

    ana.locator("#hand").check()
    type_dice(ana, "d%+6d6!")
    ana.keyboard.press("Enter")
    slots = ana.locator(".slots .die")
    expect(slots.nth(6)).to_be_in_viewport(ratio=1)
    ana.keyboard.type("42")
    tap_faces(1, 2, 3, 4, 5, 5)
    slots.nth(1).click()
    tap_faces(6)
    expect(slots).to_have_text(["42", "6", "2", "3", "4", "5", "5"])
    press(ana, "Enter these")
    expect(ana.locator("#dialog legend")).to_have_text(["Extra die for a top face: d6"])
    tap_faces(2)
    send(ana)
    expect(cards(ana).first.locator(".total")).to_have_text("69")


def test_real_dice_by_keyboard(ana):
    ana.locator("#hand").check()
    type_dice(ana, "2d6")
    ana.keyboard.press("Enter")
    expect(ana.locator(".slots")).to_be_visible()
    for key in ("ArrowRight", "ArrowRight", "Enter", "Space", "Enter"):
        ana.keyboard.press(key)
    expect(cards(ana).first.locator(".total")).to_have_text("4")


def test_a_refusal_is_in_view_below_many_saved_rolls(ana):
    type_dice(ana, "")
    for count in range(1, 5):
        ana.locator("[name=formula]").fill(f"{count}d6 a roll with a rather long name")
        ana.get_by_role("button", name="Save it").press("Enter")
        expect(ana.locator(".saved-roll")).to_have_count(count)
    ana.locator("[name=formula]").fill("5d10>7")
    ana.locator("[name=formula]").press("Enter")
    expect(ana.locator(".invalid-feedback")).to_be_in_viewport(ratio=1)
