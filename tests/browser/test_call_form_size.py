"""The call form starts small, whatever the rules and the size of the table."""

import pytest
from django.test import override_settings
from playwright.sync_api import expect

from campaigns.models import Campaign, Character
from tests.browser.table import board, more_options, pick, press, send, sit
from tests.group import Group
from tests.remote_group import remote, seat_group

SMALLEST = {"width": 320, "height": 568}
CONTROLS = "#dialog :is(input:not([type=hidden]), select, textarea, button, summary)"
SHOWING = "all => all.filter(each => each.checkVisibility({visibilityProperty: true})).length"
NEEDED = "#div_id_subject .chip:not([hidden]), #div_id_difficulty .chip, #submit"
ALL_IN_VIEW = """selector => {
  const [head, foot] = [...document.querySelectorAll(".dialog-head, .dialog-foot")];
  return [...document.querySelectorAll(selector)].every(each => {
    const { top, bottom } = each.getBoundingClientRect();
    const floor = foot.contains(each) ? innerHeight : foot.getBoundingClientRect().top;
    return top >= head.getBoundingClientRect().bottom && bottom <= floor;
  });
}"""


@override_settings(ALLOWED_HOSTS=["testserver"])
def seat_large_table(rules):
    """Start a campaign as a GM would, with all its starter skills, and give it six heroes and two NPCs."""
    group = Group("2d8")
    group.gm.client.post("/new/", {"name": "Saltmarsh", "ruleset": rules, "gm_name": "Gwen"})
    group.gm.campaign = campaign = Campaign.objects.get(members__user=group.gm.user, name="Saltmarsh")
    for number in range(8):
        campaign.characters.create(name=f"Figure {number}", is_npc=number > 5)
    return remote(group)


@pytest.mark.parametrize("rules", ["2d8", "d20", "d20/fifth-edition", "d20/four-degrees"])
def test_few_controls_show_and_a_call_needs_no_scrolling(shared_server, phone, rules):
    group = shared_server.call(seat_large_table, rules)
    gm = sit(phone(shared_server, group.gm, viewport=SMALLEST), group.gm)
    press(gm, "Call a check")
    expect(gm.locator("#call-kinds")).to_be_visible()
    showing = gm.locator(CONTROLS).evaluate_all(SHOWING)
    print(f"{rules}: {gm.locator(CONTROLS).count()} controls, {showing} showing")
    assert showing <= 35
    assert gm.evaluate(ALL_IN_VIEW, NEEDED)

    gm.get_by_placeholder("Find a skill").fill("intim")
    gm.keyboard.press("Enter")
    expect(gm.get_by_role("radio", name="Intimidat")).to_be_checked()
    assert gm.evaluate(ALL_IN_VIEW, NEEDED)
    gm.locator("[name=difficulty]").nth(2).check()
    send(gm)
    expect(board(gm)).to_contain_text("Intimidat")


def stun(character):
    cursed = {"words": 'Cursed "twice"', "modifier": -2, "applies_to": ["checks"]}
    Character.objects.filter(pk=character.pk).update(conditions=["stunned", cursed])


def test_only_a_condition_of_someone_asked_can_be_switched_off(shared_server, laptop):
    group = shared_server.call(seat_group)
    shared_server.call(stun, group.tam)
    gm = sit(laptop(shared_server, group.gm), group.gm)
    press(gm, "Call a check")
    more_options(gm)
    expect(gm.locator("#div_id_ignored .chip:visible")).to_have_text(["Stunned", 'Cursed "twice"'])
    pick(gm, "Mira")
    expect(gm.locator("#div_id_ignored")).to_be_hidden()


def test_the_unskilled_options_show_only_if_someone_asked_is_unskilled(shared_server, laptop):
    group = shared_server.call(seat_group, "d20")
    gm = sit(laptop(shared_server, group.gm), group.gm)
    press(gm, "Call a check")
    more_options(gm)
    forbid = gm.get_by_label("No unskilled attempts")
    pick(gm, "Climb", "Mira")
    expect(forbid).to_be_hidden()
    pick(gm, "Guard (NPC)")
    forbid.check()
    gm.get_by_role("checkbox", name="Guard").uncheck()
    expect(forbid).to_be_visible()
