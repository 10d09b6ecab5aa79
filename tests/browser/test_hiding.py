"""A roll that the GM hides leaves all of each page, also the parts that are not on show."""

import pytest
from django.test import override_settings
from playwright.sync_api import expect

from campaigns.models import new_id
from tests.browser.table import press, sit
from tests.fights.brawl import Brawl
from tests.group import Group
from tests.moves import challenge, newest, play, start_fight
from tests.remote_group import remote

WORDS = "I slip the duke the poison"
# Posts as this page's own forms do.
POST = """([url, fields]) => {
  const headers = JSON.parse(document.body.getAttribute("hx-headers"));
  const body = new URLSearchParams(fields);
  return fetch(url, { method: "POST", headers, body }).then(({ status }) => status);
}"""


@override_settings(ALLOWED_HOSTS=["testserver"])
def seat_at_a_challenge():
    group = Group("2d8")
    group.campaign.screen_token = group.campaign.pk
    group.campaign.save()
    group.chase = challenge(group, "Climb", goal=9)
    return remote(group)


def post(page, url, **fields):
    assert page.evaluate(POST, [url, {"key": new_id(), **fields}]) == 204


@pytest.mark.parametrize("story", ["open", "closed"])
def test_its_words_leave_the_table_screen_and_a_player_who_read_its_story(shared_server, laptop, story):
    group = shared_server.call(seat_at_a_challenge)
    gm, ben = (sit(laptop(shared_server, each), each) for each in (group.gm, group.ben))
    screen = laptop(shared_server)
    screen.goto(f"/screen/{group.campaign.pk}/")
    expect(screen.locator("body")).to_have_attribute("data-live", "on")
    post(gm, group.gm.url("attempt", group.chase, group.mira, group.skills["Climb"]), words=WORDS)
    expect(screen.locator("#latest")).to_contain_text(WORDS)
    press(ben, "Its story", "#log")
    expect(ben.locator("#dialog")).to_contain_text(WORDS)
    if story == "closed":
        ben.keyboard.press("Escape")

    post(gm, group.gm.url("hide", screen.locator(".kind-check").get_attribute("id").removeprefix("e")))
    for page in (screen, ben):
        expect(page.locator(".kind-check")).to_have_count(0)
    assert [WORDS in page.content() for page in (screen, ben)] == [False, False]


@override_settings(ALLOWED_HOSTS=["testserver"])
def seat_with_a_declared_plan():
    brawl = Brawl("2d8")
    start_fight(brawl, {brawl.goblin: 1})
    play(brawl.ana, "declare", brawl.mira, declared="Poison the duke")
    brawl.initiative = newest(kind="initiative", character=brawl.mira)
    return remote(brawl)


def test_what_an_initiative_declared_leaves_the_dialog_of_the_whole_order(shared_server, laptop):
    group = shared_server.call(seat_with_a_declared_plan)
    gm, ben = (sit(laptop(shared_server, each), each) for each in (group.gm, group.ben))
    press(ben, "The order")
    expect(ben.locator("#dialog")).to_contain_text("Poison the duke")
    post(gm, group.gm.url("hide", group.initiative))
    expect(ben.locator("body")).not_to_contain_text("Poison the duke")
