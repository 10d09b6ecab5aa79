"""A chase and a negotiation, played by a GM and three phones."""

from types import SimpleNamespace

import pytest
from django.test import override_settings
from playwright.sync_api import expect

from campaigns.models import Campaign
from campaigns.models.people import new_token
from tests.browser.table import COUNT_TAPS, board, cards, open_tool, pick, press, send, sit, taps
from tests.group import Group, Person
from tests.remote_group import RemotePerson

SMALL = {"width": 360, "height": 640}


@override_settings(ALLOWED_HOSTS=["testserver"])
def seat_three(ruleset):
    group = Group(ruleset)
    for name in ("Bluff", "Diplomacy", "Barter"):
        group.add_skill(name, "Intelligence")
    cleo = Person(group.campaign, "Cleo")
    group.add_character("Wren", [0, 1, 1, 2], {"Climb": 1, "Bluff": 3, "Barter": 2}, player=cleo.member)
    Campaign.objects.filter(pk=group.campaign.pk).update(screen_token=(token := new_token()))
    return [RemotePerson(each) for each in (group.gm, group.ana, group.ben, cleo)], token


@pytest.fixture(params=["2d8", "d20"])
def table(request, shared_server, laptop, phone):
    (gm, *players), token = shared_server.call(seat_three, request.param)
    pages = [laptop(shared_server, gm), *(phone(shared_server, each, viewport=SMALL) for each in players)]
    for page, person in zip(pages, (gm, *players), strict=True):
        page.add_init_script(COUNT_TAPS)
        sit(page, person)
    screen = laptop(shared_server)
    screen.goto(f"/screen/{token}/")
    expect(screen.locator("body")).to_have_attribute("data-live", "on")
    return SimpleNamespace(gm=pages[0], phones=pages[1:], screen=screen)


def fill_in(gm, name, skills, goal, **texts):
    """Set up a challenge that no dice can end soon, so that the GM's word does."""
    open_tool(gm, "Skill challenge")
    gm.get_by_label("Name").fill(name)
    pick(gm, *skills)
    gm.locator("[name=difficulty]").nth(1).check()
    gm.get_by_label("Needed to win", exact=True).fill(str(goal))
    gm.get_by_label("Failures to lose", exact=True).fill("9")
    gm.get_by_text("Tell its story").click()
    for field, words in texts.items():
        gm.locator(f"[name={field}]").fill(words)


def tap_on_board(page, name):
    """Make a move, which must take one tap."""
    button = board(page).get_by_role("button", name=name).first
    expect(button).to_be_visible()
    expect(page.locator(".shielded")).to_have_count(0)
    taps(page)
    button.click()
    assert taps(page) == 1


def expect_awaited(table, names):
    for page in (*table.phones, table.screen):
        expect(page.locator(".turn")).to_contain_text(f"To act: {names}.")


def test_a_chase(table):
    gm, (ana, ben, cleo) = table.gm, table.phones
    fill_in(
        gm, "The chase", ["Climb", "Spot", "Sneak", "Bluff"], 8, stakes="The ledger", win_text="He drops it"
    )
    expect(gm.locator("#prospects")).to_contain_text("The party wins")
    send(gm)
    expect_awaited(table, "Mira, Tam and Wren")

    for control in ana.locator(".my-moves button").all():
        expect(control).to_be_in_viewport(ratio=1)
    tap_on_board(ana, "Climb")
    expect_awaited(table, "Tam and Wren")
    expect(ana.locator(".my-moves")).to_be_hidden()
    press(ben, "Help", "#board")
    expect(ben.locator("#dialog")).to_contain_text("If Mira tries next, it adds")
    send(ben)
    expect(board(cleo)).to_contain_text("Tam offers help with the next attempt")
    press(cleo, "Words and options for Spot")
    cleo.get_by_label("What do you do or say?").fill("I watch the chimneys")
    send(cleo)
    expect_awaited(table, "Mira, Tam and Wren")

    tap_on_board(ben, "Pass")
    press(gm, "Act for Wren")
    press(gm, "Pass", "#dialog")
    expect_awaited(table, "Mira")
    press(gm, "Next turn")
    expect_awaited(table, "Mira, Tam and Wren")

    press(gm, "Step in")
    press(gm, "They win", "#dialog")
    for page in (gm, *table.phones, table.screen):
        expect(page.locator(".finale")).to_contain_text("Challenge won: The chaseHe drops it")
    press(ana, "Its story")
    told = ["Mira tries Climb", "Tam helps", "I watch the chimneys", "Tam passes", "Wren passes", "next turn"]
    expect(ana.locator(".story li")).to_contain_text(told)

    press(gm, "Its story")
    press(gm, "Run again", "#dialog")
    expect(gm.get_by_label("Name")).to_have_value("The chase")
    send(gm)
    expect(board(ben)).to_contain_text("0 of 8 successes")
    expect(board(ben)).to_contain_text("At stake: The ledger")


def test_a_negotiation(table):
    gm, (ana, ben, cleo) = table.gm, table.phones
    fill_in(gm, "The duke", ["Diplomacy", "Bluff"], 6, notes="He fears his heir", lose_text="The doors close")
    gm.get_by_text("Other targets").click()
    gm.locator("#targets").get_by_label("Bluff", exact=True).fill("17")
    send(gm)
    expect(board(gm)).to_contain_text("Bluff 17")

    for page, skill in ((cleo, "Barter"), (ben, "Spot")):
        tap_on_board(page, "Another skill")
        page.get_by_label("How would it help?").fill(f"With {skill}")
        page.locator("#dialog").get_by_role("radio", name=skill).check()
        send(page)
    expect(gm.locator(".proposal")).to_have_count(2)
    press(gm, "Decline", ".proposal:has-text('Spot')")
    expect(cards(ben).first).to_contain_text("declines Spot")
    tap_on_board(gm, "Allow at")

    press(gm, "Step in")
    gm.locator("[name=flat]").fill("2")
    gm.get_by_label("Why").fill("A fine speech")
    send(gm)
    expect(board(cleo)).to_contain_text("The next attempt gets modifier +2")
    tap_on_board(cleo, "Barter")
    expect(cards(ana).first).to_contain_text("Wren Barter")

    tap_on_board(ana, "Pass")
    expect_awaited(table, "Tam")
    ana.on("dialog", lambda question: question.accept())
    press(ana, "Take back “")
    expect_awaited(table, "Mira and Tam")

    press(gm, "Step in")
    gm.locator("[name=failures]").fill("9")
    send(gm)
    for page in table.phones:
        expect(cards(page).first).to_contain_text("The doors close")
        assert "fears his heir" not in page.content()
