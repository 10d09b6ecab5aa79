"""Text that changes in an open form: the chances, which arrive late, and the counts of NPCs."""

from playwright.sync_api import expect

from campaigns.models import new_id
from rolls.prep import services
from tests.browser.table import open_tool, pick, pick_kind, press, seat_with_real_dice, send, sit

PLACES = """controls => controls.map((control) => {
  const { x, y } = control.getBoundingClientRect();
  return [control.textContent, x, y];
})"""


def expect_still(page, choose, arrival):
    """Hold back the chances that a choice asks for, and compare the controls' places before and after."""
    held = []
    page.route("**/*preview=*", lambda route: held.append(route))
    with page.expect_request("**/*preview=*"):
        choose()
    controls = page.locator("#dialog :is(button, label, summary)")
    before = controls.evaluate_all(PLACES)
    for route in held:
        route.continue_()
    page.unroute("**/*preview=*")
    expect(page.locator(".dialog-foot")).to_contain_text(arrival)
    assert controls.evaluate_all(PLACES) == before
    page.keyboard.press("Escape")


def test_the_chances_move_no_button(shared_server, phone):
    group = shared_server.call(seat_with_real_dice)
    # On so tall a screen, a dialog has room to grow.
    gm = sit(phone(shared_server, group.gm, viewport={"width": 320, "height": 1600}), group.gm)
    press(gm, "Call a check")
    pick(gm, "Sneak")
    expect_still(gm, lambda: pick(gm, "Tricky 14"), "No chance for Tam")

    open_tool(gm, "Skill challenge")
    pick(gm, "Tricky 14")
    expect_still(gm, lambda: pick(gm, "Sneak"), "No chance for Tam")

    open_tool(gm, "Start a fight")
    expect_still(gm, lambda: press(gm, "One more Guard"), "tell how hard")

    ana = sit(phone(shared_server, group.ana), group.ana)
    press(ana, "Climb", "#skills")
    expect_still(ana, lambda: pick(ana, "Impossible 21"), "vs 21")


def test_an_open_rolls_odds_follow_a_new_condition(shared_server, phone, laptop):
    group = shared_server.call(seat_with_real_dice)
    gm, ana = sit(laptop(shared_server, group.gm), group.gm), sit(phone(shared_server, group.ana), group.ana)
    press(ana, "Climb", "#skills")
    pick(ana, "General 11")
    expect(ana.locator("#odds")).to_contain_text("+3 vs 11")
    press(gm, "Mira", "#party")
    press(gm, "Duration, modifier or secrecy…", "#dialog")
    gm.get_by_label("Or any words").fill("Lucky")
    pick(gm, "+2", "Other checks")
    send(gm)
    expect(ana.locator("#odds")).to_contain_text("+5 vs 11")


def test_only_a_kind_of_call_that_takes_an_npcs_copies_counts_them(shared_server, laptop):
    group = shared_server.call(seat_with_three_guards)
    gm = sit(laptop(shared_server, group.gm), group.gm)
    press(gm, "Call a check")
    guard = gm.locator("#div_id_who .chip", has_text="Guard")
    for kind, label in (("Obstacle", "Guard"), ("Strength", "Guard ×3")):
        pick_kind(gm, kind)
        expect(guard).to_have_text(label, use_inner_text=True)


def seat_with_three_guards():
    group = seat_with_real_dice()
    scene = services.add_scene(
        campaign=group.campaign, pk=new_id(), values={"name": "Gate", "cast": {group.guard.pk: 3}}
    )
    services.pick_scene(campaign=group.campaign, scene=scene)
    return group
