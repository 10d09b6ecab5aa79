"""Wake the phone, tap once, put it down: counted in the page, with every feature in use."""

import pytest
from playwright.sync_api import expect

from campaigns.models import Character
from tests.browser.table import (
    COUNT_TAPS,
    board,
    cards,
    open_tool,
    pick,
    press,
    seat_with_real_dice,
    send,
    sit,
    taps,
)


@pytest.fixture
def busy_table(shared_server, phone):
    group = shared_server.call(seat_with_real_dice)
    gm, ana = (phone(shared_server, person) for person in (group.gm, group.ana))
    for page, person in ((gm, group.gm), (ana, group.ana)):
        page.add_init_script(COUNT_TAPS)
        sit(page, person)
    open_tool(gm, "Skill challenge")
    gm.get_by_label("Name").fill("The chase")
    pick(gm, "Climb", "Spot", "Sneak", "Easy 9")
    send(gm)
    open_tool(gm, "Start a fight")
    send(gm)
    expect(board(ana)).to_contain_text("Round 1")
    return gm, ana


def test_calling_answering_and_repeating(busy_table):
    gm, ana = busy_table
    ana.locator(".play-column").evaluate("column => column.scrollTo(0, column.scrollHeight)")
    press(gm, "Call a check")
    taps(gm)
    pick(gm, "Spot", "Tricky 14")
    send(gm)
    assert taps(gm) == 3

    expect(ana.get_by_role("button", name="Roll Spot")).to_be_in_viewport(ratio=1)
    press(ana, "Roll Spot")
    expect(cards(ana).first).to_contain_text("Mira Spot")
    assert taps(ana) == 1

    press(gm, "Roll for the rest")
    expect(gm.get_by_role("button", name="Repeat Spot")).to_be_visible()
    taps(gm)
    press(gm, "Repeat Spot")
    expect(ana.get_by_role("button", name="Roll Spot")).to_be_visible()
    assert taps(gm) == 1


def test_rolling_a_skill_and_seeing_how_it_went(busy_table):
    """While nothing is asked. An ask folds the skills away, which costs a third tap."""
    gm, ana = busy_table
    gm.once("dialog", lambda question: question.accept())
    press(gm, "End the fight")
    expect(board(ana)).not_to_contain_text("Round 1")
    board(ana).locator(".challenge[open] > summary").click()
    taps(ana)
    skill = ana.locator("#skills").get_by_role("button", name="Climb")
    expect(skill).to_be_in_viewport(ratio=1)
    skill.click()
    expect(ana.locator("#submit")).to_be_in_viewport(ratio=1)
    send(ana)
    expect(ana.locator(".roll .total").last).to_be_in_viewport()
    assert taps(ana) == 2


def test_a_condition_in_any_words(shared_server, laptop):
    group = shared_server.call(seat_with_real_dice)
    gm = laptop(shared_server, group.gm)
    gm.add_init_script(COUNT_TAPS)
    sit(gm, group.gm)
    press(gm, "Mira", "#party")
    gm.get_by_label("A condition in any words").click()
    gm.keyboard.type("On fire")
    gm.get_by_role("button", name="Add", exact=True).click()
    expect(cards(gm).first).to_contain_text("Mira has the condition “On fire”")
    assert taps(gm) == 3


def free_character(character):
    Character.objects.filter(pk=character.pk).update(player=None)


def test_joining(shared_server, phone):
    group = shared_server.call(seat_with_real_dice)
    shared_server.call(free_character, group.tam)
    page = phone(shared_server)
    page.goto(f"/join/{group.campaign.invite_token}/")
    page.keyboard.type("Cleo")
    page.keyboard.press("Enter")
    press(page, "Play Tam")
    expect(page.locator("#my-pad bdi")).to_have_text("Tam")


def test_getting_my_seat_back(shared_server, phone):
    group = shared_server.call(seat_with_real_dice)
    gm, ana = phone(shared_server, group.gm), phone(shared_server)
    gm.add_init_script(COUNT_TAPS)
    sit(gm, group.gm)
    ana.goto(f"/join/{group.campaign.invite_token}/")
    ana.keyboard.type("Ana")
    ana.keyboard.press("Enter")
    # Her one tap says that she is not a second player of that name.
    press(ana, "That’s me")
    press(gm, "Allow")
    expect(ana.locator("#my-pad bdi")).to_have_text("Mira")
    assert taps(gm) == 1
