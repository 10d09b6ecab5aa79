"""From the first start of the server to a called check, as a new group would."""

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import MOVING
from tests.browser.table import board, call_check, card_ids, cards, press, send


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


@pytest.mark.parametrize(("ruleset", "difficulty"), [("2d8", "General 11"), ("d20", "15")])
def test_a_group_plays_tonight(server, laptop, phone, ruleset, difficulty):
    gm = laptop(server, **MOVING)
    begin_campaign(gm, *server.links.values(), ruleset)

    expect(board(gm).locator("svg")).to_be_visible()
    invite = urlsplit(board(gm).locator(".share-address").inner_text()).path
    ana = join(phone(server, **MOVING), invite, "Ana", "Mira")
    ben = join(phone(server), invite, "Ben", "Tam")
    expect(gm.locator("#party").get_by_role("img", name="Connected", exact=True)).to_have_count(2)
    expect(board(gm)).to_contain_text("Here so far: Ana and Ben")

    call_check(gm, "Climb", difficulty)
    expect(ana).to_have_title("● Roll Climb! · Table · The Sunken Road · Tableside")
    press(ana, "Roll Climb")
    expect(board(gm).locator(".rolled")).to_have_count(1)
    press(ben, "Roll Climb")
    for page in (gm, ana, ben):
        expect(page.locator("#log .roll")).to_contain_text(["Tam Climb", "Mira Climb"])
        expect(board(page)).not_to_contain_text("Roll ")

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
    expect(ben.locator("#log .roll")).to_have_count(4)
    for page in (ana, ben):
        expect(page.locator("#log")).not_to_contain_text("Spot")
        live = card_ids(page)
        page.reload()
        assert card_ids(page) == live
