"""From an empty server to a check, a challenge and a fight, as docs/first-evening.md tells it."""

import re
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import MOVING
from tests.browser.table import (
    board,
    call_check,
    card_ids,
    cards,
    open_tool,
    pick,
    press,
    send,
    show_faces,
    sit,
)
from tests.remote_group import seat_group

# A stepper's buttons also fire `input`, but only a keyboard or a paste fires `beforeinput`.
REPORT_TYPING = "addEventListener('beforeinput', (event) => reportTyping(event.data ?? ''), true)"
# For each way to begin: a skill, a difficulty, and the faces of an attack that hits.
STARTS = {
    "2d8": ("Climb", "General 11", (7, 6)),
    "d20": ("Climb", "15", (17,)),
    "d20/fifth-edition": ("Athletics", "15", (17,)),
    "d20/four-degrees": ("Athletics", "15", (17,)),
}


def begin_campaign(gm, setup, ruleset):
    gm.goto(setup)
    gm.get_by_label("Username").fill("gwen")
    for box in gm.locator("[type=password]").all():
        box.fill("a long enough phrase")
    gm.locator("main .btn-primary").click()
    gm.get_by_label("Campaign name").fill("The Sunken Road")
    gm.locator(f'[name=ruleset][value="{ruleset}"]').check()
    gm.locator("main .btn-primary").click()


def join(page, invite, player, character):
    page.goto(invite)
    page.get_by_label("Your name").fill(player)
    press(page, "Join the table")
    card = page.locator(".ready-card", has_not_text="already plays").first
    card.get_by_role("textbox").fill(character)
    card.get_by_role("button", name="Play").click()
    expect(page.locator("body[data-live=on] #log")).to_be_attached()
    return page


def play_a_check(gm, ana, ben, skill, difficulty):
    call_check(gm, skill, difficulty)
    expect(ana).to_have_title(f"● Roll {skill}! · Table · The Sunken Road · Tableside")
    press(ana, f"Roll {skill}")
    expect(board(gm).locator(".rolled")).to_have_count(1)
    press(ben, f"Roll {skill}")
    for page in (gm, ana, ben):
        expect(page.locator("#log .roll")).to_contain_text([f"Tam {skill}", f"Mira {skill}"])
        expect(board(page)).not_to_contain_text("Roll ")


def play_a_challenge(gm, ana, skill, difficulty):
    """One attempt can't end the challenge, so the GM does."""
    open_tool(gm, "Skill challenge")
    gm.locator("#dialog").get_by_label("Name").fill("The cliff")
    pick(gm, skill, difficulty)
    send(gm)
    press(ana, skill, ".my-moves")
    expect(gm.locator("#log .roll", has_text=f"Mira {skill}")).to_have_count(2)
    press(gm, "Step in")
    press(gm, "They win", "#dialog")
    expect(ana.locator(".finale")).to_contain_text("Challenge won: The cliff")


def allow_real_dice(gm):
    table = gm.url
    gm.get_by_role("link", name="Manage").click()
    gm.get_by_label("Allow real dice").check()
    with gm.expect_navigation():
        press(gm, "Save", "main")
    gm.goto(table)


def wound(page, victim, faces):
    """Attack and deal damage with real dice, so that the blow always lands and never fells."""
    page.get_by_label("Real dice").check()
    press(page, f"Attack {victim}")
    show_faces(page, *faces)
    damage = board(page).locator(".offer .btn-primary")
    damage.click()
    show_faces(page, 2)
    expect(damage).to_have_count(0)


def play_a_round(gm, ana, ben, faces):
    open_tool(gm, "Start a fight")
    press(gm, "One more Bandit", "#dialog")
    expect(gm.locator("#danger")).to_contain_text("for a party of 2")
    send(gm)
    for page in (ana, ben):
        page.locator(".initiative .btn-primary").click()
        expect(page.locator(".initiative")).to_have_count(0)

    # The server rolls initiative, so the three may act in any order.
    blows = {"Bandit": (gm, "Tam"), "Mira": (ana, "Bandit"), "Tam": (ben, None)}
    acting = board(gm).locator(".turn-head b")
    while blows:
        expect(acting.first).to_have_text(re.compile("|".join(blows)))
        name = acting.first.inner_text()
        page, victim = blows.pop(name)
        if victim:
            wound(page, victim, faces)
        # Where fighters take turns, a player's turn goes on after an attack.
        if not victim or (page is ana and len(faces) == 1):
            press(page, f"Done: {name}")
        expect(acting.filter(has_text=name)).to_have_count(0)


@pytest.mark.parametrize("start", STARTS)
def test_a_group_plays_tonight_and_types_no_number(server, laptop, phone, start):
    skill, difficulty, faces = STARTS[start]
    gm, ana, ben, typed = laptop(server), phone(server), phone(server), []
    for page in (gm, ana, ben):
        page.expose_function("reportTyping", lambda text: typed.append(text))
        page.add_init_script(REPORT_TYPING)

    begin_campaign(gm, *server.links.values(), start)
    expect(board(gm).locator("svg")).to_be_visible()
    invite = urlsplit(board(gm).locator(".share-address").inner_text()).path
    join(ana, invite, "Ana", "Mira")
    join(ben, invite, "Ben", "Tam")
    expect(gm.locator("#party").get_by_role("img", name="Connected", exact=True)).to_have_count(2)
    expect(board(gm)).to_contain_text("Here so far: Ana and Ben")

    play_a_check(gm, ana, ben, skill, difficulty)
    play_a_challenge(gm, ana, skill, difficulty)
    allow_real_dice(gm)
    play_a_round(gm, ana, ben, faces)
    for victim in ("Bandit", "Tam"):
        expect(board(ana).locator("li", has_text=victim)).to_contain_text(re.compile(r"\bhurt"))

    assert {"gwen", "The Sunken Road", "Mira", "Tam", "The cliff"} <= set(typed)
    assert [text for text in typed if re.search(r"\d", text)] == []


def test_a_secret_check_and_a_phone_that_drops_out(shared_server, laptop, phone):
    group, difficulty = shared_server.call(seat_group), "General 11"
    gm = sit(laptop(shared_server, group.gm, **MOVING), group.gm)
    ana = sit(phone(shared_server, group.ana, **MOVING), group.ana)
    ben = sit(phone(shared_server, group.ben), group.ben)
    before = card_ids(ana)
    call_check(gm, "Spot", difficulty, audience="Only me; they aren’t told")
    expect(gm.locator("#log .roll", has_text="Spot")).to_have_count(2)

    ben.context.set_offline(True)
    expect(ben.get_by_text("Disconnected")).to_be_visible()
    for _ in range(2):
        press(ana, "Climb", "#skills")
        send(ana)
    call_check(gm, "Sneak", difficulty)
    expect(cards(ana)).to_have_count(len([each for each in before if each.startswith("e")]) + 2)
    ben.context.set_offline(False)
    expect(ben.get_by_role("button", name="Roll Sneak")).to_be_visible()
    expect(ben.get_by_text("Disconnected")).to_be_hidden()
    expect(ben.locator("#log .roll")).to_have_count(2)
    for page in (ana, ben):
        expect(page.locator("#log")).not_to_contain_text("Spot")
        live = card_ids(page)
        page.reload()
        assert card_ids(page) == live
