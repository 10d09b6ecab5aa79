"""A weapon's form."""

from playwright.sync_api import expect

from tests.remote_group import seat_group


def test_the_form_shows_only_the_fields_that_the_effect_uses(shared_server, phone):
    group = shared_server.call(seat_group)
    page = phone(shared_server, group.ana, viewport={"width": 360, "height": 740})
    page.goto(group.ana.url("sheet", group.mira))
    page.get_by_role("button", name="Add a weapon or spell").click()
    dialog = page.get_by_role("dialog")
    skill, save = dialog.get_by_role("combobox", name="Skill"), dialog.get_by_label("Victims save with")
    expect(skill).to_be_visible()
    expect(save).to_be_hidden()
    dialog.get_by_role("textbox", name="Name").fill("Fireball")
    dialog.get_by_label("Forces a save").check()
    dialog.get_by_role("button", name="Save").click()
    expect(dialog).to_contain_text("Pick a skill or an attribute.")
    expect(skill).to_be_hidden()
    save.select_option(label="Agility")
    dialog.get_by_label("Damage or healing").fill("4d8+int+1d6+dex")
    dialog.get_by_role("button", name="Save").click()
    expect(page.locator("#weapons")).to_contain_text("Save with Agility, target 12")
