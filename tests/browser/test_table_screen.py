"""The table screen is read from across a room, however busy the table is."""

import re

import pytest
from django.test import override_settings
from playwright.sync_api import expect

from campaigns.models import Campaign, Character
from rolls.fights.initiative import declare_actions
from rolls.play.taps import Tap
from rolls.play.visit import Visit
from tests import remote_group
from tests.browser import older
from tests.fights.brawl import Brawl
from tests.moves import call, challenge, play, roll, start_fight
from tests.prep.making import scene

# The smallest text, as a share of the screen's shorter side. On a TV that is 24 pixels of 1080.
SMALLEST_TEXT = {(1920, 1080): 0.022, (1280, 720): 0.022, (1024, 768): 0.018, (768, 1024): 0.018}
SENTENCE = "The river has risen in the night, and the mill wheel turns though nobody has opened the sluice. "
MEASURE_SMALLEST_TEXT = """() => {
  const isText = (node) => node.nodeType === Node.TEXT_NODE && node.data.trim();
  const showsText = (each) => [...each.childNodes].some(isText) && each.checkVisibility();
  const shown = [...document.querySelectorAll("#screen *")].filter(showsText);
  const sizes = shown.map((each) => parseFloat(getComputedStyle(each).fontSize) * each.currentCSSZoom);
  return Math.min(...sizes) / Math.min(innerWidth, innerHeight);
}"""

CUT_SHORT = "all => all.filter((each) => each.scrollWidth > each.clientWidth).map((each) => each.textContent)"


def with_screen():
    brawl = Brawl("2d8")
    Campaign.objects.filter(pk=brawl.campaign.pk).update(screen_token=brawl.campaign.pk)
    return brawl


@override_settings(ALLOWED_HOSTS=["testserver"])
def crowded_table(calls, challenges, acted):
    """Twenty fighters with one action each, of whom the first `acted` are done."""
    brawl = with_screen()
    play(brawl.gm, "read_aloud", scene(brawl, "The mill", text=SENTENCE * 3, on=True))
    for number in range(challenges):
        challenge(
            brawl, "Climb", name=f"Escape {number}", description=SENTENCE * 2, stakes=SENTENCE, order="turns"
        )
    for skill in (["Climb", "Spot", "Sneak"] * 3)[:calls]:
        call(brawl, skill, difficulty=11, reason=SENTENCE * 2)
    Campaign.objects.filter(pk=brawl.campaign.pk).update(screen_shows_invite=calls > 3)
    roll(brawl, brawl.ana, brawl.mira, "Spot", target=11, advantage=1)
    Character.objects.filter(pk=brawl.goblin.pk).update(name="Goblin of the salt mines")
    start_fight(brawl, {brawl.goblin: 18})
    brawl.gm.member.campaign.refresh_from_db()
    for fighter in Visit(brawl.gm.member).round.undeclared:
        declare_actions(Tap(Visit(brawl.gm.member), None), character=fighter.character, actions=1)
    state = Visit(brawl.gm.member).round
    for row in state.rows[:acted]:
        play(brawl.gm, "finish_action", row.fighter.character, round=state.round.pk, at=row.action.initiative)
    return brawl.campaign.pk


def count_in(sign):
    return sum(map(int, re.findall(r"\d+", " ".join(sign.all_text_contents()))))


@pytest.mark.parametrize(("calls", "challenges", "acted"), [(3, 1, 9), (8, 3, 19)])
def test_a_crowded_table_keeps_its_size_and_counts_the_rest(shared_server, laptop, calls, challenges, acted):
    tv = laptop(shared_server)
    tv.goto(f"/screen/{shared_server.call(crowded_table, calls, challenges, acted)}/")
    for (width, height), smallest in SMALLEST_TEXT.items():
        tv.set_viewport_size({"width": width, "height": height})
        tv.evaluate("new Promise(requestAnimationFrame)")
        assert tv.evaluate(MEASURE_SMALLEST_TEXT) >= smallest

        lines, panels = (
            tv.locator(".order li:visible"),
            tv.locator(".screen-call:visible, .screen-challenge:visible"),
        )
        assert lines.count() + count_in(tv.locator(".screen-order .screen-more")) == 20
        assert panels.count() + count_in(tv.locator("[data-more=pending]")) == calls + challenges
        assert calls > 3 or panels.count() == calls + challenges
        expect(tv.locator(":text-is('The mill'):visible")).to_be_in_viewport(ratio=0.99)
        assert len(set(lines.evaluate_all("lines => lines.map(line => line.offsetLeft)"))) == 1
        assert lines.locator("bdi, span, small").evaluate_all(CUT_SHORT) == []
        essentials = [".order [aria-current]", ".screen-call", ".screen-challenge", ".roll .total"]
        signs = tv.locator(".screen-more:visible").all()
        for each in (*(tv.locator(each).first for each in essentials), lines.last, panels.last, *signs):
            expect(each).to_be_in_viewport(ratio=0.99)


@override_settings(ALLOWED_HOSTS=["testserver"])
def long_scene():
    brawl = with_screen()
    text = f"First words.\n\n{SENTENCE * 20}\n\nLast words."
    play(brawl.gm, "read_aloud", scene(brawl, "The mill", text=text, on=True))
    return remote_group.remote(brawl)


def test_a_long_scene_turns_its_pages_and_a_roll_keeps_the_place(shared_server, laptop, remote):
    group = shared_server.call(long_scene)
    tv = older.TV.imitate(laptop(shared_server, viewport={"width": 1280, "height": 720}))
    tv.clock.install()
    tv.goto(f"/screen/{group.campaign.pk}/")
    sign = tv.locator("[data-more=pages]")
    expect(sign).to_contain_text("Page 1 of")
    expect(tv.get_by_text("First words.")).to_be_in_viewport(ratio=0.99)
    expect(tv.get_by_text("Last words.")).not_to_be_in_viewport()

    tv.clock.fast_forward("02:00")
    expect(sign).to_have_text(re.compile(r"Page (\d) of \1"))
    remote(shared_server, group.gm).roll(group.mira, group.skills["Spot"])
    expect(tv.locator(".roll")).to_be_visible()
    expect(tv.get_by_text("Last words.")).to_be_in_viewport(ratio=0.99)
