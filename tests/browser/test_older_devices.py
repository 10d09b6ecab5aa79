"""Play on an old phone, the table screen on an old TV, and a phone's notch."""

import re
from pathlib import Path

import pytest
from django.contrib.staticfiles import finders
from playwright.sync_api import expect

from campaigns.models import Campaign
from tests.browser import older
from tests.browser.controls import expect_whole
from tests.browser.table import cards, press, send, sit
from tests.remote_group import seat_group

SMALL = {"width": 360, "height": 640}


def seat_with_screen():
    group = seat_group()
    Campaign.objects.filter(pk=group.campaign.pk).update(
        screen_token=group.campaign.pk, screen_shows_invite=True
    )
    return group


@pytest.fixture
def group(shared_server):
    return shared_server.call(seat_with_screen)


@pytest.fixture
def gm(shared_server, remote, group):
    return remote(shared_server, group.gm)


def ask(gm, group, skill):
    assert gm.post("new_call", "check", subject=group.skills[skill].pk, difficulty=11).status_code == 204


def start_challenge(gm, group):
    key, skills = group.mira.pk, [group.skills[name].pk for name in ("Climb", "Spot")]
    assert (
        gm.post("new_challenge", key=key, name="The chase", skills=skills, difficulty=11).status_code == 204
    )
    return key


def test_an_old_phone_plays(shared_server, phone, group, gm, problems):
    for _ in range(31):
        gm.roll(group.tam, group.skills["Spot"])
    ana = sit(older.PHONE.imitate(phone(shared_server, group.ana, viewport=SMALL)), group.ana)
    expect(ana.locator("#menu")).to_be_hidden()
    chase = start_challenge(gm, group)
    expect(ana.locator(".challenge[open]")).to_be_visible()
    ask(gm, group, "Sneak")
    answer = ana.get_by_role("button", name="Roll Sneak")
    expect_whole(ana, ana.locator(".answer button"))
    answer.click()
    expect(cards(ana).first).to_contain_text("Mira Sneak")

    press(ana, "Note")
    ana.get_by_role("textbox", name="Note").fill("He has a limp")
    gm.post("win_challenge", chase)
    expect(ana.locator(".finale")).to_be_in_viewport()
    ana.context.set_offline(True)
    ana.locator("#submit").click()
    # Only what lies above the dialog can be tapped.
    ana.get_by_text("No answer from the server").click()
    ana.context.set_offline(False)
    send(ana)
    expect(cards(ana).first).to_contain_text("He has a limp")
    problems[:] = [each for each in problems if not each.startswith("htmx:")]

    press(ana, "Show older entries")
    expect(ana.locator("#older")).to_be_hidden()
    press(ana, "Menu")
    expect(ana.locator("#menu")).to_be_visible()
    ana.locator("#status").click(position={"x": 1, "y": 1})
    expect(ana.locator("#menu")).to_be_hidden()


def test_an_old_tv_follows_the_table(shared_server, laptop, group, gm):
    tv = older.TV.imitate(laptop(shared_server, viewport={"width": 1920, "height": 1080}))
    tv.goto(f"/screen/{group.campaign.pk}/")
    expect(tv.locator("body")).to_have_attribute("data-live", "on")
    chase = start_challenge(gm, group)
    ask(gm, group, "Sneak")
    gm.roll(group.tam, group.skills["Spot"], advantage=1)
    gm.roll(group.mira, group.skills["Climb"], advantage=1)
    newest = tv.locator(".screen-rolls .roll").first
    expect(newest).to_contain_text(re.compile(r"Mira\s+Climb.*\d:\d\d", re.DOTALL))
    for each in (newest, tv.locator(".qr-code"), tv.get_by_text("Waiting for Mira and Tam")):
        expect(each).to_be_in_viewport(ratio=0.99)
    assert tv.evaluate("parseFloat(getComputedStyle(document.documentElement).fontSize)") > 30
    drawn_width = "die => parseFloat(getComputedStyle(die, '::before').width)"
    assert newest.locator(".die.kept").first.evaluate(drawn_width) > 60
    gm.post("win_challenge", chase)
    expect(tv.locator(".finale")).to_be_in_viewport()

    scripts = tv.locator("script").evaluate_all("all => all.map(each => each.getAttribute('src'))")
    names = [re.sub(r"^/static/|\.\w{12}(?=\.js)", "", each) for each in scripts]
    assert "js/screen.js" in names
    assert [name for name in names if older.NEWER_SYNTAX.search(Path(finders.find(name)).read_text())] == []


def test_nothing_lies_under_the_notch_of_a_phone_on_its_side(shared_server, phone, group, gm):
    ask(gm, group, "Sneak")
    ana = phone(shared_server, group.ana, viewport={"width": 844, "height": 390})
    insets = {"left": 47, "right": 47, "bottom": 21}
    ana.context.new_cdp_session(ana).send("Emulation.setSafeAreaInsetsOverride", {"insets": insets})
    press(sit(ana, group.ana), "Menu")
    controls = ana.locator(":is(a, button, summary):visible:not(.skip-link)")
    edges = controls.evaluate_all("all => all.map(each => each.getBoundingClientRect())")
    assert min(each["left"] for each in edges) >= 47
    assert max(each["right"] for each in edges) <= 844 - 47
