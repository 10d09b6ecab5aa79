"""The challenge form is small at first, and keeps what the GM enters."""

import pytest
from django.test import override_settings
from playwright.sync_api import expect

from campaigns.starters import starters
from tests.browser.table import board, open_tool, pick, press, send, sit
from tests.group import Group
from tests.prep.making import scene
from tests.remote_group import remote

SMALL = {"width": 320, "height": 568}
MOST_CONTROLS = 32
CONTROLS = "#dialog :is(button, input:not([type=hidden]), select, textarea, summary)"


@override_settings(ALLOWED_HOSTS=["testserver"])
def seat_with_starter_skills(ruleset):
    group = Group(ruleset)
    for skill in starters()[ruleset].skills:
        if skill.name not in group.skills:
            group.add_skill(skill.name, "Agility")
    group.scene = scene(group)
    return remote(group)


def expect_small(gm):
    """Check the count of controls, and that what a challenge needs can be tapped with no scrolling."""
    expect(gm.locator("#id_name")).to_be_visible()
    showing = gm.locator(CONTROLS).evaluate_all("all => all.filter(each => each.checkVisibility()).length")
    assert showing <= MOST_CONTROLS
    for control in gm.locator("#id_name, .skill-picker .chip:visible, #submit").all():
        expect(control).to_be_in_viewport(ratio=0.99)
    difficulties, foot = (gm.locator(each).bounding_box() for each in ("#div_id_difficulty", ".dialog-foot"))
    assert difficulties["y"] + difficulties["height"] <= foot["y"]


def expect_all_kept(gm):
    for words in ("Usual target: 16", "Swim: 12", "What is at stake", "Mira", "No skill twice in a row"):
        expect(gm.locator("#dialog summary", has_text=words)).to_be_visible()
    expect(gm.locator("[name=stakes]")).to_have_value("The ledger")
    expect(gm.locator(".skill-picker .chip:has(:checked):visible")).to_have_text(["Climb", "Swim"])


@pytest.mark.parametrize("ruleset", ["2d8", "d20"])
def test_the_form_is_small_and_loses_nothing(shared_server, phone, ruleset):
    group = shared_server.call(seat_with_starter_skills, ruleset)
    gm = sit(phone(shared_server, group.gm, viewport=SMALL), group.gm)
    open_tool(gm, "Skill challenge")
    expect_small(gm)

    gm.locator("#id_name").fill("The chase")
    pick(gm, "Climb", "Swim")
    for fold in gm.locator("#dialog summary").all():
        fold.click()
    gm.get_by_role("spinbutton", name="Usual target").fill("16")
    gm.get_by_role("spinbutton", name="Swim").fill("12")
    gm.get_by_role("checkbox", name="Swim").uncheck()
    expect(gm.get_by_role("spinbutton", name="Swim")).to_be_hidden()
    pick(gm, "Swim", "Mira", "No skill twice in a row")
    gm.locator("[name=stakes]").fill("The ledger")
    gm.get_by_role("spinbutton", name="Needed to win").fill("0")
    press(gm, "Start now")
    expect(gm.locator(".field-error")).to_be_visible()
    expect_all_kept(gm)
    gm.get_by_role("spinbutton", name="Needed to win").fill("3")
    expect(gm.locator(".field-error")).to_be_hidden()
    send(gm)

    press(gm, "Edit", ".challenge")
    expect_small(gm)
    expect_all_kept(gm)
    send(gm)
    expect(board(gm)).to_contain_text("Climb 16 · Swim 12")

    press(gm, "Step in")
    press(gm, "They win", "#dialog")
    gm.locator(".table-tabs [data-tab=log]").click()
    press(gm, "Its story")
    press(gm, "Run again", "#dialog")
    expect_small(gm)
    expect_all_kept(gm)

    gm.goto(group.gm.url("scene", group.scene))
    press(gm, "Add a challenge")
    expect_small(gm)
