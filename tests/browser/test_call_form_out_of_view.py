"""The call form sends nothing, and leaves out nothing, that the GM can't see."""

from playwright.sync_api import expect

from tests.browser.table import more_options, open_call, pick, pick_kind, press, sit
from tests.browser.test_call_form_size import ALL_IN_VIEW, SMALLEST, seat_large_table
from tests.remote_group import seat_group


def test_a_closed_fold_says_what_it_sends_and_a_kind_says_what_it_leaves_out(shared_server, phone):
    group = shared_server.call(seat_group)
    gm = sit(phone(shared_server, group.gm, viewport=SMALLEST), group.gm)
    press(gm, "Call a check")
    held, left_out = gm.locator("#dialog summary small").first, gm.locator("#call-left-out")
    pick(gm, "Climb")
    gm.get_by_role("spinbutton", name="Or any target").fill("13")
    more_options(gm)
    pick(gm, "Only me; they aren’t told")
    gm.locator("#id_flat").fill("2")
    gm.get_by_text("Offer a choice of skills").click()
    gm.locator("#id_or_skill_1").select_option(label="Spot")
    gm.locator("#id_or_target_1").press("ArrowUp")
    more_options(gm)
    secret, choice = "Who sees the rolls: Only me; they aren’t told", "Or this skill: Spot · Its target: 14"
    expect(held).to_have_text(f"{secret} · {choice} · Flat modifier: 2")
    expect(left_out).to_be_hidden()

    pick_kind(gm, "Obstacle")
    expect(held).to_have_text(f"{secret} · Flat modifier: 2")
    expect(left_out).to_have_text(f"This kind of call leaves out these options. {choice}")

    press(gm, "Send")
    expect(gm.locator("#id_audience_error")).to_be_visible()
    assert gm.evaluate(ALL_IN_VIEW, "#id_audience_error")
    pick_kind(gm, "Check")
    more_options(gm)
    expect(held).to_have_text(f"{secret} · {choice} · Flat modifier: 2")


def test_a_search_keeps_what_is_picked_in_view(shared_server, laptop):
    group = shared_server.call(seat_large_table, "2d8")
    gm = sit(laptop(shared_server, group.gm), group.gm)
    press(gm, "Call a check")
    pick(gm, "Climb", "Figure 0")
    gm.get_by_label("Find in Who", exact=True).fill("7")
    expect(gm.locator("#div_id_who .chip:visible")).to_have_text(["Figure 0", "Figure 7 (NPC)"])
    gm.get_by_placeholder("Find a skill").fill("timid")
    expect(gm.locator("#div_id_subject .chip:visible")).to_contain_text(["Climb", "Intimidat"])
    gm.keyboard.press("Enter")
    expect(gm.get_by_role("radio", name="Intimidat")).to_be_checked()


def test_a_target_steps_from_the_difficulty_that_is_in_view(shared_server, laptop):
    group = shared_server.call(seat_group)
    gm = sit(laptop(shared_server, group.gm), group.gm)
    open_call(gm, "Check")
    gm.locator("[name=difficulty][value='14']").check()
    pick_kind(gm, "Strength")
    gm.locator("[name=strength_difficulty][value='4']").check()
    press(gm, "Raise Or any target")
    expect(gm.locator("#id_target")).to_have_value("5")
