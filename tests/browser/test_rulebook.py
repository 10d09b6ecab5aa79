"""The larger set pieces, played live by a GM on a laptop and two players on phones."""

import pytest
from playwright.sync_api import expect

from tests.browser.table import (
    board,
    cards,
    open_call,
    open_tool,
    pick,
    press,
    seat_with_real_dice,
    send,
    show_faces,
    sit,
)


@pytest.fixture
def table(shared_server, laptop, phone):
    group = shared_server.call(seat_with_real_dice)
    seats = ((laptop, group.gm), (phone, group.ana), (phone, group.ben))
    pages = [sit(device(shared_server, person), person) for device, person in seats]
    for page in pages[1:]:
        page.get_by_label("Real dice").check()
    return pages


def test_a_challenges_chances_are_asked_for_only_when_they_can_change(table):
    gm = table[0]
    gm.clock.install()
    open_tool(gm, "Skill challenge")
    gm.get_by_text("Other targets").click()
    gm.evaluate("""() => {
        window.asked = 0;
        document.getElementById("odds").addEventListener("htmx:beforeRequest", () => window.asked++);
    }""")
    gm.get_by_label("Name").press_sequentially("The chase")
    pick(gm, "Hide the targets from players")
    gm.clock.run_for(1000)
    assert gm.evaluate("window.asked") == 0
    pick(gm, "Climb", "General 11")
    expect(gm.locator("#odds")).to_contain_text("%")


def test_a_skill_challenge(table):
    gm, ana, ben = table
    open_tool(gm, "Skill challenge")
    gm.get_by_label("Name").fill("The chase")
    gm.get_by_text("Who takes part, and how").click()
    gm.get_by_text("Other targets").click()
    pick(gm, "Climb", "Spot", "General 11", "No skill twice in a row")
    gm.locator("#targets").get_by_label("Spot", exact=True).fill("14")
    gm.get_by_role("spinbutton", name="Needed to win").fill("2")
    expect(gm.locator("#odds")).to_contain_text("%")
    press(gm, "Keep as a draft")
    expect(board(gm)).to_contain_text("Drafts")
    expect(board(ana)).not_to_contain_text("The chase")
    press(gm, "Start", "#scene")

    press(ana, "Climb 67%")
    show_faces(ana, 5, 5)
    expect(board(ben)).to_contain_text("1 of 2 successes")
    expect(board(ben).get_by_role("button", name="Climb Just used")).to_be_disabled()
    press(ben, "Spot 84%")
    show_faces(ben, 3, 3)
    for page in table:
        expect(cards(page).first).to_contain_text("Challenge won: The chase")
        expect(page.locator(".challenge")).to_have_count(0)


def test_sneaking_past_a_guard(table):
    gm, ana, ben = table
    open_call(gm, "Sneak")
    pick(gm, "Guard (NPC)", within="#div_id_observers")
    send(gm)
    press(ana, "Roll Sneak")
    show_faces(ana, 7, 7)
    press(ben, "Roll Sneak")
    show_faces(ben, 1)
    press(gm, "Roll the NPCs")
    expect(cards(gm).first).to_contain_text("Guard Spot")
    expect(ana.locator("main")).not_to_contain_text("Guard")
    press(gm, "Reveal the outcome")
    for page in table:
        expect(cards(page).first).to_contain_text("Tam is noticed by Guard.")


def test_a_lock_with_a_helper_and_a_retry(table):
    gm, ana, ben = table
    open_call(gm, "Obstacle")
    pick(gm, "Pick Locks", "Tricky 14", "Tam")
    gm.get_by_role("spinbutton", name="One try takes").fill("5")
    send(gm)
    press(ana, "Offer to help")
    expect(board(ben)).to_contain_text("Helping: Mira")
    press(ben, "Roll Pick Locks")
    show_faces(ben, 3, 4)
    expect(cards(ana).first).to_contain_text("Failure")
    press(ben, "Try again")
    for page in table:
        expect(cards(page).first).to_contain_text("Took 5 minutes, 10 in all")
        expect(cards(page).first.locator(".total")).to_have_text("14")
        expect(board(page)).not_to_contain_text("Helping")


def test_a_round_with_damage(table):
    gm, ana, ben = table
    open_tool(gm, "Start a fight")
    send(gm)
    press(ana, "2 actions for Mira")
    show_faces(ana, 9, 2)
    press(ben, "1 action for Tam")
    show_faces(ben, 5)
    expect(gm.locator(".order li")).to_have_text(["9 Mira", "5 Tam", "2 Mira"])
    expect(ben.locator(".fight .gist")).to_have_text("Now Mira · next Tam")

    press(ana, "Skills", "#status")
    press(ana, "Sword", "#dialog")
    pick(ana, "General 11")
    expect(ana.locator("#odds")).to_contain_text("67%")
    ana.locator("#submit").click()
    show_faces(ana, 6, 6)
    press(ana, "Sabre damage 2d6+1")
    show_faces(ana, 3, 4)
    expect(cards(ben).first).to_contain_text("Sabre damage")
    expect(cards(ben).first.locator(".total")).to_have_text("8")
    expect(gm.locator(".order li").first).to_contain_text("✓")
    expect(board(ben)).to_contain_text("Your turn")
    press(gm, "Next round")
    expect(board(ana)).to_contain_text("Round 2")


def test_the_gms_fixes_are_redrawn_on_every_phone(table):
    gm, ana, ben = table
    press(ana, "Climb", "#skills")
    pick(ana, "Tricky 14")
    ana.locator("#dialog summary").click()
    pick(ana, "Me and the GM")
    ana.locator("#submit").click()
    show_faces(ana, 4, 5)
    press(ben, "Note")
    ben.get_by_role("textbox", name="Note").fill("Meanwhile")
    send(ben)

    def fix(button):
        roll = gm.locator("#log .roll")
        if not roll.get_by_text("Fix or reveal").is_visible():
            roll.locator("summary").click()
        roll.get_by_text("Fix or reveal").click()
        press(gm, button, "#dialog")

    fix("Reveal to everyone")
    expect(cards(ben)).to_contain_text(["revealed Mira’s Climb", "Meanwhile", "Failure"])
    fix("Correct")
    pick(gm, "General 11")
    send(gm)
    expect(ben.locator("#log .roll")).to_contain_text("Success")
    gm.once("dialog", lambda question: question.accept())
    fix("Void")
    for page in table:
        expect(page.locator("#log .roll.voided")).to_have_count(1)
