"""Dice that land, going down, what a screen reader hears, and the offer of the primer."""

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from campaigns.models import Campaign, Character, Member
from campaigns.models.people import new_token
from tests.browser.conftest import MOVING
from tests.browser.table import board, call_check, cards, press, sit
from tests.fights.brawl import Brawl
from tests.remote_group import remote

# Notes each state of the newest roll's card, and of the board beside it.
WATCH_THE_ROLL = """() => {
  window.states = [];
  new MutationObserver(() => {
    const card = document.querySelector("#log .kind-check");
    if (!card) return;
    const shown = [...document.querySelectorAll(".kind-check .total")].some(
      (total) => getComputedStyle(total).visibility === "visible");
    const state = [shown, !card.matches(".tone-plain"), Boolean(document.querySelector("#board .offer"))];
    if (String(state) !== String(states.at(-1))) states.push(state);
  }).observe(document.body, { subtree: true, childList: true, attributes: true });
}"""
# Notes the text that is added to a live region, and each alert that is put into the page.
LISTEN = """() => {
  window.heard = [];
  const LIVE = "[aria-live], [role=alert], [role=status]:not(#odds)";
  new MutationObserver((changes) => {
    const said = new Set();
    for (const { target, addedNodes } of changes) {
      for (const node of addedNodes) {
        const region = target.closest(LIVE);
        if (region) said.add(region.matches("[role]") ? region : node);
        else for (const each of [node, ...(node.querySelectorAll?.("*") ?? [])]) {
          if (each.matches?.("[role=alert]")) said.add(each);
        }
      }
    }
    const dialog = document.querySelector("dialog[open]");
    for (const node of said) {
      const words = node.textContent.trim();
      if (words && node.isConnected && (!dialog || dialog.contains(node))) heard.push(words);
    }
  }).observe(document.body, { subtree: true, childList: true });
}"""


def seat_brawl():
    """Real dice are allowed, Mira has a hero point, and Ben has just joined."""
    brawl = Brawl("2d8")
    Campaign.objects.filter(pk=brawl.campaign.pk).update(screen_token=new_token(), real_dice=True)
    Member.objects.filter(pk=brawl.ben.member.pk).update(is_newcomer=True)
    Character.objects.filter(pk=brawl.mira.pk).update(hero_points=1)
    brawl.campaign.refresh_from_db()
    return remote(brawl)


@pytest.fixture
def group(shared_server):
    return shared_server.call(seat_brawl)


def post(page, path, **values):
    page.evaluate(
        "([path, values]) => postFromPage(path, { values: { key: newKey(), ...values } })", [path, values]
    )


def roll_a_failure(page, group):
    """Fail by one, which offers a hero point."""
    path = group.ana.url("roll", group.mira, group.skills["Climb"])
    post(page, path, target=11, audience="everyone", hand="on", **{"face-1": 3, "face-2": 4})


def hears(page, *messages):
    page.wait_for_function("count => heard.length >= count", arg=len(messages))
    assert page.evaluate("heard.splice(0)") == list(messages)


def test_my_dice_land_before_anything_tells_me_the_verdict(shared_server, phone, group):
    ana, ben = (sit(phone(shared_server, each, **MOVING), each) for each in (group.ana, group.ben))
    still = sit(phone(shared_server, group.ana), group.ana)
    for page in (ana, ben, still):
        page.evaluate(WATCH_THE_ROLL)
    roll_a_failure(ana, group)
    expect(board(ana).locator(".offer")).to_be_visible()
    states = ana.evaluate("states")
    assert states == [[False, False, False], *states[1:-1], [True, True, True]]
    assert all(is_shown and has_tone for is_shown, has_tone, _ in states[1:])
    expect(cards(ben).first).to_contain_text("Failure")
    assert ben.evaluate("states") == [[True, True, False]]

    roll_a_failure(still, group)
    expect(cards(still)).to_have_count(2)
    assert all(is_shown for is_shown, _, _ in still.evaluate("states"))


def test_what_happens_while_my_dice_land_shows_afterwards(shared_server, phone, group):
    ana, gm = (
        sit(phone(shared_server, group.ana, **MOVING), group.ana),
        sit(phone(shared_server, group.gm), group.gm),
    )
    ana.clock.install()
    ana.clock.pause_at(ana.evaluate("Date.now() / 1000 + 1"))
    roll_a_failure(ana, group)
    roll_id = ana.locator("#log .landing").get_attribute("id")[1:]
    post(gm, group.gm.url("void", roll_id))
    expect(ana.locator("#log")).not_to_have_attribute("data-after", roll_id)
    expect(cards(ana)).to_have_count(1)
    ana.context.set_offline(True)
    ana.clock.resume()
    expect(ana.locator("#log .roll.voided .total")).to_be_visible()

    post(gm, group.gm.url("note"), text="Dusk")
    ana.context.set_offline(False)
    expect(cards(ana)).to_have_count(3)
    expect(board(ana).locator(".offer")).to_have_count(0)


def test_going_down_shows_once_on_that_phone_and_the_table_screen(shared_server, phone, laptop, group):
    ana, ben, gm = (sit(phone(shared_server, each), each) for each in (group.ana, group.ben, group.gm))
    tv = laptop(shared_server)
    tv.goto(reverse("screen", args=[group.campaign.screen_token]))
    expect(tv.locator("body")).to_have_attribute("data-live", "on")
    for character in (group.goblin, group.mira, group.tam):
        post(gm, group.gm.url("change_health", character), amount=20)
    for page, words in (
        (tv, ["Mira is down", "Tam is down"]),
        (ana, ["Mira is down"]),
        (ben, ["Tam is down"]),
    ):
        expect(page.locator(".finale p")).to_have_text(words)
    expect(gm.locator(".finale")).to_have_count(0)

    post(gm, group.gm.url("change_health", group.tam), fully="on")
    expect(cards(ben).first).to_contain_text("Tam is up again")
    assert ben.locator(".finale").count() == 0
    assert sit(ana, group.ana).locator(".finale").count() == 0


def test_a_screen_reader_hears_each_thing_once(shared_server, phone, laptop, group, problems):
    ana, gm = sit(phone(shared_server, group.ana), group.ana), sit(laptop(shared_server, group.gm), group.gm)
    for page in (ana, gm):
        page.evaluate(LISTEN)
    # The same words twice are two things.
    for _ in range(2):
        roll_a_failure(ana, group)
        for page in (ana, gm):
            hears(page, "Mira Climb, Failure, 10")

    call_check(gm, "Spot")
    hears(ana, "The GM calls for Spot")

    # Over a form, a call is said at once, and a card when the form has closed.
    press(ana, "Note")
    expect(ana.locator("#dialog")).to_be_visible()
    call_check(gm, "Climb")
    hears(ana, "The GM calls for Climb")
    post(gm, group.gm.url("change_health", group.mira), amount=20)
    expect(ana.locator("#my-health")).to_contain_text("down")
    ana.keyboard.press("Escape")
    hears(ana, "Mira takes 20 damage", "Mira is down")

    post(ana, group.ana.url("change_health", group.mira), fully="on")
    hears(ana, "Mira is fully healed", "Mira is up again")
    post(ana, group.ana.url("declare", group.mira))
    hears(ana, "The fight is over.")
    problems.clear()


def test_a_screen_reader_hears_each_initiative_and_my_turn_once(shared_server, phone, group):
    ana, gm = (sit(phone(shared_server, each), each) for each in (group.ana, group.gm))
    ana.evaluate(LISTEN)
    post(gm, group.gm.url("start_fight"))
    hears(ana, "Round 1", "The GM calls for Initiative")
    post(gm, group.gm.url("declare", group.tam), actions=1, hand="on", **{"face-1": 1})
    hears(ana, "Tam (1)")
    post(ana, group.ana.url("declare", group.mira), actions=1, hand="on", **{"face-1": 8})
    hears(ana, "Mira (8)", "Your turn")


def test_the_primer_is_offered_until_it_is_turned_down(shared_server, phone, group):
    ben = sit(phone(shared_server, group.ben), group.ben)
    offer = ben.get_by_role("link", name="The rules in one minute")
    expect(offer).to_be_in_viewport(ratio=1)
    press(ben, "No primer, thanks")
    expect(offer).to_have_count(0)
    sit(ben, group.ben)
    expect(offer).to_have_count(0)


def test_the_primer_is_not_offered_again_after_back(shared_server, phone, group):
    ben = sit(phone(shared_server, group.ben), group.ben)
    ben.get_by_role("link", name="The rules in one minute").click()
    expect(ben.get_by_role("heading", name="In one minute")).to_be_in_viewport()
    ben.go_back()
    expect(ben.locator("#table")).to_be_visible()
    expect(ben.locator("#primer-offer")).to_have_count(0)


def test_a_tap_on_a_fall_dismisses_it_and_reaches_nothing_beneath(shared_server, phone, group):
    ana = sit(phone(shared_server, group.ana), group.ana)
    ana.locator("#table").evaluate("table => { window.reached = 0; table.onclick = () => reached++ }")
    post(ana, group.ana.url("change_health", group.mira), amount=20)
    ana.locator(".finale").tap()
    assert (ana.locator(".finale").count(), ana.evaluate("reached")) == (0, 0)
