"""The GM's table: little in view at first, and a scene that keeps its place."""

import pytest
from django.test import override_settings
from playwright.sync_api import expect

from campaigns.models import Character
from tests.browser.table import board, call_check, press, sit
from tests.fights.brawl import Brawl
from tests.prep.making import prepare_call, prepare_fight, scene
from tests.remote_group import remote, seat_group

SMALL = {"viewport": {"width": 360, "height": 640}}
LINES = """each => {
  const range = document.createRange();
  range.selectNodeContents(each);
  return new Set([...range.getClientRects()].map(({ top }) => top)).size;
}"""


def tools_in_view(page):
    return page.locator(".gm-tools button:visible")


def test_the_tools_fold_away_until_they_are_wanted(shared_server, phone, laptop):
    group = shared_server.call(seat_group)
    wide, small = (sit(device(shared_server, group.gm), group.gm) for device in (laptop, phone))
    expect(tools_in_view(wide)).to_have_text(["Call a check", "More", "Skill challenge", "Start a fight"])
    expect(tools_in_view(small)).to_have_text(["Call a check", "More"])
    press(small, "More")
    press(wide, "Start a fight")
    press(wide, "Start the fight")
    expect(board(small)).to_contain_text("Round 1")
    expect(small.get_by_role("button", name="Any dice")).to_be_visible()
    call_check(small, "Climb")
    expect(tools_in_view(small)).to_have_count(2)


@override_settings(ALLOWED_HOSTS=["testserver"])
def seat_with_cues():
    brawl = Brawl("2d8")
    Character.objects.filter(pk=brawl.goblin.pk).update(name="Drowned miner")
    for skill in ("Investigation", "Performance"):
        brawl.add_skill(skill, "Intelligence")
    prepared = scene(brawl, on=True)
    for skill in ("Spot", "Climb", "Sneak"):
        prepare_call(brawl, prepared, skill)
    prepare_fight(brawl, prepared, {brawl.goblin: 2})
    return remote(brawl)


@pytest.mark.parametrize("device", ["phone", "laptop"])
def test_launches_need_no_scrolling_and_a_fight_comes_into_view(shared_server, phone, laptop, device):
    group = shared_server.call(seat_with_cues)
    gm = phone(shared_server, group.gm, **SMALL) if device == "phone" else laptop(shared_server, group.gm)
    sit(gm, group.gm)
    for launched in (1, 2, 3, 4):
        launch = gm.locator("#scene .launch.btn-primary").first
        expect(launch).to_be_in_viewport(ratio=1)
        launch.press("Enter")
        expect(gm.locator("#scene .launch", has_text="Again")).to_have_count(launched)
        if launched == 3:
            expect(gm.locator("button[data-tab=board]")).to_have_text("Pending 3")
    expect(gm.locator("#next-round")).to_be_in_viewport(ratio=1)


def test_a_small_phone_breaks_no_skill_and_cuts_no_copys_number(shared_server, phone):
    group = shared_server.call(seat_with_cues)
    gm = sit(phone(shared_server, group.gm, **SMALL), group.gm)
    press(gm, "Start Drowned miner")
    name = gm.locator(".order .fighter", has_text="miner 2")
    assert name.evaluate("each => each.scrollWidth <= each.clientWidth")
    assert name.locator("span").evaluate("each => each.scrollWidth > each.clientWidth")
    press(gm, "Call a check")
    press(gm, "All skills")
    for skill in ("Investigation", "Performance"):
        assert gm.locator("#div_id_subject").get_by_text(skill).evaluate(LINES) == 1


def test_a_tap_puts_a_message_away(shared_server, phone, problems):
    group = shared_server.call(seat_group)
    gm = sit(phone(shared_server, group.gm), group.gm)
    gm.context.set_offline(True)
    press(gm, "Call a check")
    gm.locator("#toast").click()
    assert gm.locator("#toast").is_hidden()
    problems[:] = [each for each in problems if not each.startswith("htmx:")]
