"""Plays a first evening and takes the manual's pictures. The test suite leaves it out.

uv run pytest -n0 tests/browser/pictures.py
"""

import re
from io import BytesIO
from urllib.parse import urlsplit

import pytest
from django.conf import settings
from PIL import Image, ImageDraw
from playwright.sync_api import expect

from tests.browser.table import board, open_tool, pick, press, send
from tests.browser.test_first_evening import begin_campaign, join

DOCS = settings.BASE_DIR / "docs"
LAPTOP = {"viewport": {"width": 1200, "height": 720}, "reduced_motion": "reduce"}
PHONE = {"viewport": {"width": 360, "height": 720}, "reduced_motion": "reduce", "color_scheme": "dark"}
MARGIN, BEZEL = 24, 10
PAPER, CASE = "#e6d5bb", "#17110d"


def shoot(page):
    return Image.open(BytesIO(page.screenshot(animations="disabled")))


def save(name, *shots):
    """Put screenshots side by side, each in a frame."""
    width = MARGIN + sum(shot.width + 2 * BEZEL + MARGIN for shot in shots)
    height = max(shot.height for shot in shots) + 2 * (BEZEL + MARGIN)
    picture, left = Image.new("RGB", (width, height), PAPER), MARGIN
    for shot in shots:
        frame = (left, MARGIN, left + shot.width + 2 * BEZEL, MARGIN + shot.height + 2 * BEZEL)
        ImageDraw.Draw(picture).rounded_rectangle(frame, 2 * BEZEL, CASE)
        picture.paste(shot, (left + BEZEL, MARGIN + BEZEL))
        left = frame[2] + MARGIN
    picture.quantize(method=Image.Quantize.FASTOCTREE).save(DOCS / f"{name}.png", optimize=True)


def turn_down_the_primer(page):
    press(page, "No primer, thanks")
    expect(page.locator("#primer-offer")).to_have_count(0)


def at_the_demo(page, link):
    page.goto(link)
    press(page, "Sign in")
    page.get_by_role("link", name="The Sunken Road").click()
    expect(page.locator("body")).to_have_attribute("data-live", "on")
    return page


def test_an_invite_a_call_and_a_challenge(server, laptop, phone):
    gm, ana, ben = laptop(server, **LAPTOP), phone(server, **PHONE), phone(server)
    begin_campaign(gm, *server.links.values(), "2d8")
    invite = urlsplit(board(gm).locator(".share-address").inner_text()).path
    join(ben, invite, "Ben", "Tam")
    ana.goto(invite)
    ana.get_by_label("Your name").fill("Ana")
    expect(board(gm)).to_contain_text("Here so far: Ben")
    save("invite", shoot(gm), shoot(ana))

    join(ana, invite, "Ana", "Mira")
    turn_down_the_primer(ana)
    press(gm, "Call a check")
    pick(gm, "Climb", "General 11")
    expect(gm.locator("#dialog [data-mark*='%']").first).to_be_visible()
    expect(gm.locator("#dialog .htmx-request")).to_have_count(0)
    form = shoot(gm)
    send(gm)
    expect(ana.get_by_role("button", name="Roll Climb")).to_be_visible()
    expect(ana.locator(".shielded")).to_have_count(0)
    save("call", form, shoot(ana))

    press(gm, "Cancel", "#board")
    expect(ana.get_by_role("button", name="Roll Climb")).to_have_count(0)
    expect(board(gm).get_by_role("button", name="Roll for the rest")).to_have_count(0)
    open_tool(gm, "Skill challenge")
    gm.locator("#dialog").get_by_label("Name").fill("Out of the burning mill")
    pick(gm, "Climb", "Dodge", "Spot", "General 11")
    send(gm)
    press(ben, "Climb", ".my-moves")
    for page in (gm, ana):
        expect(page.locator("#log .roll")).to_have_count(1)
    expect(ana.locator(".my-moves")).to_be_visible()
    expect(ana.locator(".shielded")).to_have_count(0)
    save("challenge", shoot(gm), shoot(ana))


def attack(page, victim):
    """Attack, and roll the damage of a hit."""
    rolls = page.locator("#log .roll")
    before = rolls.count()
    press(page, f"Attack {victim}")
    expect(rolls).to_have_count(before + 1)
    expect(page.locator(".htmx-request")).to_have_count(0)
    damage = board(page).locator(".offer .btn-primary")
    if damage.count():
        damage.click()
        expect(damage).to_have_count(0)


def test_a_fight(server, laptop, phone):
    """The dice are random. Take the picture again if they fell Mira, or make a dull round."""
    gm = laptop(server, **LAPTOP)
    begin_campaign(gm, *server.links.values(), "d20/fifth-edition")
    invite = urlsplit(board(gm).locator(".share-address").inner_text()).path
    players = {
        character: join(phone(server, **PHONE), invite, player, character)
        for player, character in (("Ana", "Mira"), ("Ben", "Tam"), ("Cleo", "Sable"))
    }
    mira = players["Mira"]
    turn_down_the_primer(mira)
    open_tool(gm, "Start a fight")
    for foe in ("Bandit", "Bandit", "Wolf"):
        press(gm, f"One more {foe}", "#dialog")
    send(gm)
    press(gm, "Roll for them")

    victims = {"Mira": "Wolf", "Tam": "Bandit 1", "Sable": "Bandit 2"}
    victims |= {foe: character for character, foe in victims.items()}
    acting = board(gm).locator(".turn-head b")
    for number in (1, 2):
        expect(board(gm)).to_contain_text(f"Round {number}")
        while acting.count() or not board(gm).locator(".fight .btn-primary", has_text="Next round").count():
            name = acting.inner_text()
            if (number, name) == (2, "Mira"):
                expect(mira).to_have_title(re.compile("Your turn"))
                expect(mira.locator(".shielded")).to_have_count(0)
                save("fight", shoot(gm), shoot(mira))
                return
            attack(players.get(name, gm), victims[name])
            if name in players:
                press(players[name], f"Done: {name}")
            expect(acting.filter(has_text=name)).to_have_count(0)
        press(gm, "Next round")
    pytest.fail("Mira had no second turn.")


def test_the_demo(new_server, laptop, phone):
    server = new_server().start("--demo")
    gm = at_the_demo(laptop(server, **LAPTOP), server.links["Demo GM"])
    mira = at_the_demo(phone(server, **PHONE), server.links["Demo player 1"])
    bjorn = at_the_demo(phone(server), server.links["Demo player 2"])
    press(bjorn, "Roll Climb")
    for page in (gm, mira):
        expect(page.locator("#log .roll").first).to_contain_text("The bell tower")
    # The demo's dice may have left her a failure to spend a hero point on.
    for offer in mira.get_by_role("button", name="No, thanks").all()[::-1]:
        offer.click()
    save("table", shoot(gm), shoot(mira))

    gm.get_by_role("link", name="Prep", exact=True).click()
    gm.get_by_role("link", name="The dark lighthouse").click()
    expect(gm.locator("h1")).to_contain_text("The dark lighthouse")
    save("scene", shoot(gm))
