import re

import pytest
from playwright.sync_api import expect

from campaigns.models import Campaign
from tests.browser.table import cards, press, send, sit
from tests.remote_group import seat_group

NO_STORAGE = {
    "off": """for (const area of ["localStorage", "sessionStorage"]) {
      Object.defineProperty(window, area, { get() { throw new DOMException("", "SecurityError") } });
    }""",
    "full": "Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError') }",
}


def add_skill(page, name):
    page.get_by_text("Add a skill").click()
    page.locator(".skills-to-add").get_by_role("button", name=name).click()


def total(page, skill):
    return page.get_by_label(f"Total in {skill}")


def test_a_weapon_is_added_without_losing_unsaved_changes_to_the_sheet(shared_server, phone):
    group = shared_server.call(seat_group)
    page = phone(shared_server, group.ana)
    page.goto(group.ana.url("sheet", group.mira))
    add_skill(page, "Dagger")
    page.get_by_role("button", name="Add a weapon or spell").click()
    dialog = page.get_by_role("dialog")
    dialog.get_by_role("textbox", name="Name").fill("Sabre")
    dialog.get_by_label("Damage or healing").fill("1d6kh2")
    dialog.get_by_role("button", name="Save").click()
    expect(dialog).to_contain_text("no more than it rolls")
    dialog.get_by_label("Damage or healing").fill("3d6kh2")
    dialog.get_by_role("button", name="Save").click()
    expect(dialog).to_be_hidden()
    expect(page.locator("#weapons")).to_contain_text("3d6kh2")

    page.get_by_role("button", name="Save").click()
    page.wait_for_url(group.ana.url("table"))
    page.goto(group.ana.url("sheet", group.mira))
    expect(page.get_by_role("spinbutton", name="Dagger")).to_have_value("1")

    page.once("dialog", lambda question: question.accept())
    page.get_by_role("button", name="Edit Sabre").click()
    dialog.get_by_role("button", name="Delete").click()
    expect(page.locator("#weapons")).to_contain_text("None yet")


def test_leaving_a_changed_sheet_asks_first(shared_server, phone):
    group = shared_server.call(seat_group)
    page = phone(shared_server, group.ana)
    page.goto(group.ana.url("sheet", group.mira))
    page.get_by_role("button", name="Raise Climb").click()
    asked = []
    page.once("dialog", lambda question: (asked.append(question.type), question.dismiss()))
    page.get_by_role("link", name="Sheet", exact=True).click(no_wait_after=True)
    expect(page.get_by_role("spinbutton", name="Climb")).to_have_value("3")
    assert asked == ["beforeunload"]


def seat_group_with_a_guide():
    group = seat_group()
    Campaign.objects.filter(pk=group.campaign.pk).update(guide_points=5, guide_levels=10)
    return group


def test_totals_and_points_follow_the_numbers_by_keyboard(shared_server, phone):
    group = shared_server.call(seat_group_with_a_guide)
    page = phone(shared_server, group.ana, viewport={"width": 320, "height": 568})
    page.goto(group.ana.url("sheet", group.mira))
    expect(page.locator(".points")).to_have_text("Attributes 5 of 5 Skills 10 of 10")
    # The totals that the rules give Mira, with half of a negative second attribute in Climb.
    expect(page.locator("output")).to_have_text(["+3", "+7", "+3", "+2", "+5"])

    page.get_by_text("Add a skill").press("Enter")
    page.keyboard.press("Tab")
    page.keyboard.type("braw")
    page.keyboard.press("Enter")
    page.keyboard.press("ArrowUp")
    page.get_by_role("spinbutton", name="Strength").fill("2")
    expect(total(page, "Brawling")).to_have_text("+4")
    expect(total(page, "Climb")).to_have_text("+5")
    expect(page.locator(".points")).to_have_text("Attributes 8 of 5, 3 over Skills 12 of 10, 2 over")
    assert page.evaluate("document.documentElement.scrollWidth") == 320

    note = page.locator(".number", has_text="Brawling").get_by_text("1 die")
    expect(note).to_be_hidden()
    page.get_by_role("spinbutton", name="Brawling").fill("0")
    expect(note).to_be_visible()


def test_a_paper_sheet_is_typed_in_any_order_and_survives_a_reload(shared_server, phone):
    group = shared_server.call(seat_group, "d20")
    page = phone(shared_server, group.ana)
    leave_without_being_asked(page)
    page.goto(group.ana.url("new_character"))
    page.get_by_label("Character name").fill("Wren")
    for skill, printed in {"Sneak": "+1", "Climb": "5"}.items():
        add_skill(page, skill)
        total(page, skill).fill(printed)

    dialog = page.get_by_role("dialog")
    for name, printed in {"Sabre": "+5", "Rapier": "+6"}.items():
        press(page, "Add a weapon or spell")
        dialog.get_by_role("textbox", name="Name").fill(name)
        dialog.get_by_label("Total to hit").fill(printed)
        expect(dialog.locator("#weapon_total:invalid")).to_be_visible()
        dialog.get_by_label("Skill", exact=True).select_option(label="Sword")
        press(page, "Save", "#dialog")
        expect(page.locator("#weapons li", has_text=name)).to_contain_text(f"{printed} to hit in all")

    # The typed totals hold through a refusal and a reload.
    page.get_by_label("Character name").fill("Mira")
    press(page, "Save and play")
    expect(page.get_by_text("already a character")).to_be_visible()
    page.get_by_label("Character name").fill("Wren")
    page.reload()
    expect(page.locator("#weapons li")).to_have_count(2)

    page.get_by_role("spinbutton", name="Agility").fill("14")
    expect(page.get_by_text("If 14 is the score")).to_be_visible()
    page.get_by_label("Score in Agility").fill("+2")
    expect(page.locator("[data-score]:invalid")).to_be_visible()
    for attribute, score in {"Agility": "14", "Dexterity": "17", "Strength": "9"}.items():
        page.get_by_label(f"Score in {attribute}").fill(score)
    press(page, "Add a counter")
    dialog.get_by_role("textbox", name="Name").fill("Arrows")
    press(page, "Save", "#dialog")
    expect(page.locator("#counters li")).to_contain_text("Arrows")

    page.reload()
    expect(page.locator("#counters li")).to_contain_text("Arrows")
    expect(page.locator("#weapons li")).to_contain_text(["+5 to hit in all", "+6 to hit in all"])
    press(page, "Save and play")
    page.wait_for_url(group.ana.url("table"))
    page.goto(group.ana.url("characters"))
    page.get_by_role("link", name="Wren").click()
    expect(page.locator("#scores dd")).to_have_text(["−1", "+2", "+3", "+0"])
    expect(page.locator("#trained dd")).to_have_text(["+5", "+1", "+5"])
    expect(page.locator("#weapons li")).to_contain_text(["+6 to hit in all", "+5 to hit in all"])


def test_a_weapons_total_holds_without_saving_the_sheet(shared_server, phone):
    group = shared_server.call(seat_group, "d20")
    page = phone(shared_server, group.ana)
    page.goto(group.ana.url("sheet", group.mira))
    page.get_by_label("Score in Dexterity").fill("18")
    press(page, "Add a weapon or spell")
    dialog = page.get_by_role("dialog")
    dialog.get_by_role("textbox", name="Name").fill("Dirk")
    dialog.get_by_label("Skill", exact=True).select_option(label="Dagger")
    dialog.get_by_label("Total to hit").fill("−1")
    press(page, "Save", "#dialog")
    expect(total(page, "Dagger")).to_have_value("−1")
    assert page.evaluate("onDevice.keys('draft:')") == []

    other = phone(shared_server, group.ana)
    other.goto(group.ana.url("sheet", group.mira))
    expect(other.locator("#weapons li", has_text="Dirk")).to_contain_text("−1 to hit in all")

    page.get_by_role("button", name="Raise Dagger").click()
    press(page, "Save")
    page.wait_for_url(group.ana.url("table"))
    other.reload()
    expect(total(other, "Dagger")).to_have_value("+0")


def test_an_error_still_shows_after_a_refusal_and_a_dialog(shared_server, phone):
    group = shared_server.call(seat_group)
    page = phone(shared_server, group.ana)
    page.goto(group.ana.url("new_character"))
    page.get_by_label("Character name").fill("Mira")
    press(page, "Save and play")
    expect(page.get_by_text("already a character")).to_be_visible()
    press(page, "Add a counter")
    expect(page.locator("#dialog #toast")).to_be_attached()
    page.keyboard.press("Escape")
    page.evaluate("say('No answer from the server.')")
    expect(page.locator("#toast")).to_be_visible()


def leave_without_being_asked(page):
    """As an iPhone does."""
    page.on("dialog", lambda question: question.accept())


def test_an_unsaved_sheet_comes_back_and_undoes_nothing_unasked(shared_server, phone, laptop):
    group = shared_server.call(seat_group)
    page, gm = phone(shared_server, group.ana), laptop(shared_server, group.gm)
    leave_without_being_asked(page)
    page.goto(group.ana.url("character", group.mira))
    page.get_by_role("link", name="Edit the sheet").click()
    page.get_by_role("button", name="Raise Climb").click()
    page.get_by_role("spinbutton", name="Spot").fill("")
    page.go_back()

    gm.goto(group.gm.url("sheet", group.mira))
    for skill in ("Climb", "Sneak"):
        gm.get_by_role("spinbutton", name=skill).fill("5")
    gm.get_by_role("button", name="Save").click()
    gm.wait_for_url(group.gm.url("characters"))

    page.get_by_role("link", name="Show them").click()
    expect(page.get_by_text("Your unsaved changes are back")).to_be_visible()
    page.get_by_role("button", name="Save").click()
    expect(page.locator(".field-error")).to_have_text(re.compile("This became 5"))
    page.get_by_role("button", name="Save").click()
    page.wait_for_url(group.ana.url("table"))
    page.goto(group.ana.url("character", group.mira))
    levels = ["Climb level 3", "Pick Locks level 4", "Sneak level 5", "Sword level 2"]
    expect(page.locator("#trained dt")).to_have_text(levels)
    expect(page.get_by_role("link", name="Show them")).to_be_hidden()


def test_unsaved_notes_last_until_they_are_discarded_or_their_writer_signs_out(shared_server, phone):
    group = shared_server.call(seat_group)
    page = phone(shared_server, group.ana)
    leave_without_being_asked(page)
    page.goto(group.ana.url("sheet_notes", group.mira))
    notes = page.get_by_role("textbox", name="Notes")
    notes.fill("Rope\nLantern")
    page.reload()
    expect(notes).to_have_value("Rope\nLantern")
    page.get_by_role("button", name="Discard").click()
    expect(notes).to_have_value("")
    page.wait_for_load_state()

    notes.fill("A secret")
    page.goto("/sign-out/")
    assert page.evaluate("localStorage.length") == 1
    with page.expect_navigation():
        page.get_by_role("button", name="Sign out").click()
    assert page.evaluate("localStorage.length") == 0


def test_a_gms_drafts_go_when_they_sign_out_under_account(shared_server, laptop):
    group = shared_server.call(seat_group)
    page = laptop(shared_server, group.gm)
    leave_without_being_asked(page)
    page.goto(group.gm.url("sheet_notes", group.guard))
    page.get_by_role("textbox", name="Description").fill("The butler")
    page.goto("/account/")
    assert page.evaluate("localStorage.length") == 1
    with page.expect_navigation():
        press(page, "Sign out")
    assert page.evaluate("localStorage.length") == 0


def test_a_draft_goes_when_another_of_the_table_takes_the_browser(shared_server, laptop):
    group = shared_server.call(seat_group)
    page = laptop(shared_server, group.gm)
    leave_without_being_asked(page)
    page.goto(group.gm.url("sheet_notes", group.guard))
    page.get_by_role("textbox", name="Description").fill("The butler")
    sit(page, group.gm)
    assert "The butler" in page.evaluate("JSON.stringify(localStorage)")
    origin = shared_server.browser_url
    page.context.add_cookies([{"name": k, "value": v, "url": origin} for k, v in group.ana.cookies.items()])
    sit(page, group.ana)
    assert "The butler" not in page.evaluate("JSON.stringify(localStorage)")


@pytest.mark.parametrize("fault", NO_STORAGE)
def test_pages_work_without_storage(shared_server, phone, fault):
    group = shared_server.call(seat_group)
    page = phone(shared_server, group.ana)
    page.add_init_script(NO_STORAGE[fault])
    page.goto(group.ana.url("sheet_notes", group.mira))
    page.get_by_role("textbox", name="Notes").fill("Rope")
    press(page, "Save")
    expect(page.locator("#text .prose")).to_have_text("Rope")
    press(sit(page, group.ana), "Climb")
    send(page)
    expect(cards(page)).to_have_count(1)


def test_a_players_fight_numbers_are_folded_until_they_hold_something(shared_server, phone):
    group = shared_server.call(seat_group)
    page = phone(shared_server, group.ana)
    leave_without_being_asked(page)
    page.goto(group.ana.url("sheet", group.mira))
    health, fold = page.locator("#health"), page.locator("#in-a-fight > summary")
    expect(health).to_be_hidden()
    fold.click()
    health.fill("-3")
    fold.click()
    press(page, "Save")
    expect(health).to_be_focused()

    health.fill("12")
    page.reload()
    expect(health).to_have_value("12")
    expect(health).to_be_visible()
    press(page, "Save")
    page.wait_for_url(group.ana.url("table"))
    page.goto(group.ana.url("sheet", group.mira))
    expect(health).to_be_visible()
