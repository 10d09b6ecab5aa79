"""Enter twice, dice in a number field, and Escape over typed text."""

import pytest
from django.test import override_settings
from playwright.sync_api import expect

from tests import moves
from tests.browser.table import board, cards, open_tool, pick, press, send, sit
from tests.fights.brawl import Brawl
from tests.prep.making import prepare_call, scene
from tests.remote_group import remote


@override_settings(ALLOWED_HOSTS=["testserver"])
def seat():
    group = Brawl("2d8")
    prepare_call(group, scene(group, on=True), "Spot")
    lock = moves.call(group, "Pick Locks", group.mira, mode="obstacle", target=40)
    # Otherwise a 15 or a 16 would open the lock, and leave nothing to try again.
    lock.options["auto_success"] = False
    lock.save()
    moves.roll(group, group.ben, group.tam, "Spot")
    return remote(group)


@pytest.fixture
def group(shared_server):
    return shared_server.call(seat)


@pytest.fixture
def gm(shared_server, group, laptop):
    return sit(laptop(shared_server, group.gm), group.gm)


def posts_of(page):
    posts = []
    page.on("request", lambda request: request.method == "POST" and posts.append(request.url))
    return posts


@pytest.mark.parametrize(
    ("person", "first", "then", "key"),
    [("gm", "Send Spot", "Again Spot", "Enter"), ("ana", "Roll Pick Locks", "Try again", "Space")],
)
def test_a_second_press_misses_the_button_that_was_drawn_again(
    shared_server, group, laptop, person, first, then, key
):
    page = sit(laptop(shared_server, getattr(group, person)), getattr(group, person))
    posts, now = posts_of(page), page.evaluate("Date.now()") / 1000
    page.clock.set_fixed_time(now)
    board(page).get_by_role("button", name=first).press(key)
    expect(board(page).get_by_role("button", name=then)).to_be_focused()
    page.keyboard.press(key)
    expect(page.locator(".htmx-request")).to_have_count(0)
    assert len(posts) == 1

    page.clock.set_fixed_time(now + 5)
    with page.expect_response(lambda reply: reply.request.method == "POST"):
        page.keyboard.press(key)
    assert len(posts) == 2


def test_a_key_that_is_held_down_presses_once(gm):
    gm.get_by_label("Award Mira a hero point").focus()
    posts = posts_of(gm)
    for _ in range(3):
        gm.keyboard.down("Enter")
    gm.keyboard.up("Enter")
    expect(gm.locator("#party").get_by_label("3 hero points")).to_be_visible()
    assert len(posts) == 1


def type_into(field, text):
    field.click()
    field.page.keyboard.type(text)
    expect(field).to_have_value(text)


def test_dice_in_a_number_field_are_refused_and_kept(shared_server, group, phone):
    ana = sit(phone(shared_server, group.ana), group.ana)
    press(ana, "Mira", "#status")
    press(ana, "Climb", "#dialog")
    field = ana.get_by_role("spinbutton", name="Advantage", exact=True)
    type_into(field, "2d6")
    press(ana, "Raise Advantage")
    expect(ana.locator("#toast")).to_have_text("“2d6” is not a whole number.")
    ana.locator("#submit").click()
    expect(ana.locator("#id_advantage_error")).to_have_text("Enter a whole number.")
    expect(field).to_have_value("2d6")
    type_into(field, "19")
    for _ in range(2):
        field.press("ArrowUp")
    expect(field).to_have_value("20")
    send(ana)


def test_dice_in_a_sheets_number_are_refused_and_kept(group, gm):
    gm.goto(group.gm.url("sheet", group.mira))
    field = gm.get_by_role("spinbutton", name="Health")
    type_into(field, "2d6")
    press(gm, "Save")
    expect(gm.locator(".field-error")).to_have_text("Enter a whole number.")
    expect(field).to_have_value("2d6")


def test_a_skills_own_target_steps_from_the_challenges_and_below_zero(gm):
    # An iPhone's keypad for numbers has no minus sign.
    open_tool(gm, "Skill challenge")
    pick(gm, "Climb")
    gm.get_by_text("Other targets").click()
    field = gm.get_by_role("spinbutton", name="Climb")
    difficulty = gm.locator("[name=difficulty]").nth(1)
    difficulty.check()
    press(gm, "Raise Climb")
    expect(field).to_have_value(str(int(difficulty.input_value()) + 1))
    field.clear()
    gm.get_by_role("spinbutton", name="Usual target").fill("0")
    press(gm, "Lower Climb")
    expect(field).to_have_value("-1")


def test_a_dialog_asks_before_it_throws_typed_text_away(gm):
    questions, answers = [], []
    gm.on(
        "dialog",
        lambda asked: (questions.append(asked.message), asked.accept() if answers else asked.dismiss()),
    )
    open_tool(gm, "Play session")
    summary = gm.locator("#dialog textarea")
    summary.fill("They crossed the ford.")
    for _ in range(3):
        gm.keyboard.press("Escape")
        expect(summary).to_be_visible()
    gm.mouse.click(5, 5)
    press(gm, "Close", "#dialog")
    assert questions == ["Discard what you typed?"] * 5
    expect(summary).to_be_visible()
    expect(summary).to_have_value("They crossed the ford.")

    answers.append("yes")
    gm.keyboard.press("Escape")
    expect(summary).to_be_hidden()
    open_tool(gm, "Play session")
    expect(summary).to_have_value("")
    gm.keyboard.press("Escape")
    expect(summary).to_be_hidden()
    assert len(questions) == 6


def test_text_in_a_form_that_came_back_with_an_error_is_still_guarded(gm):
    open_tool(gm, "Any dice")
    formula = gm.locator("#dialog [name=formula]")
    formula.fill("2d6+")
    formula.press("Enter")
    expect(gm.locator("#dialog .is-invalid")).to_be_visible()
    gm.keyboard.press("Escape")
    formula.fill("2d6+1")
    send(gm)
    expect(cards(gm).first).to_contain_text("2d6")
