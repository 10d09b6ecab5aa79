"""A weapon's form, and a saved roll as an extra on its damage."""

from playwright.sync_api import expect

from campaigns.models import Campaign
from rolls.fights.services import bring_in
from rolls.models import SavedRoll
from rolls.play.setups import FightSetup, Foe
from rolls.play.taps import Tap
from rolls.play.visit import Visit
from tests.browser.table import COUNT_TAPS, board, cards, press, show_faces, sit, taps
from tests.fights.brawl import Brawl, mira_acts_twice_running
from tests.remote_group import remote


def rogue():
    """Mira hits unless she bodges, which real dice prevent."""
    brawl = Brawl("2d8")
    Campaign.objects.filter(pk=brawl.campaign.pk).update(real_dice=True)
    for formula, label in [("3d6", "Sneak attack"), ("2d8", "Divine smite of the morning"), ("1d6", "")]:
        SavedRoll.objects.create(character=brawl.mira, formula=formula, label=label)
    return remote(brawl)


def goblin_joins(gm, goblin, mira):
    gm.refresh_from_db()
    bring_in(Tap(Visit(gm), None, [1]), setup=FightSetup(foes=(Foe(npc=goblin.pk, count=1),)))
    mira_acts_twice_running(gm, mira)


def test_the_form_shows_only_the_fields_that_the_effect_uses(shared_server, phone):
    group = shared_server.call(rogue)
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
    page.set_viewport_size({"width": 1200, "height": 740})
    page.set_viewport_size({"width": 360, "height": 740})
    dialog.get_by_role("button", name="Save").click()
    expect(page.locator("#weapons")).to_contain_text("Save with Agility, target 12")
    page.locator("#weapons").scroll_into_view_if_needed()


def test_a_sneak_attack_takes_one_more_tap(shared_server, phone):
    group = shared_server.call(rogue)
    shared_server.call(goblin_joins, group.gm.member, group.goblin, group.mira)
    page = phone(shared_server, group.ana, viewport={"width": 360, "height": 640})
    page.add_init_script(COUNT_TAPS)
    sit(page, group.ana)
    page.get_by_label("Real dice").check()
    press(page, "Attack Goblin")
    show_faces(page, 6, 6)
    page.get_by_label("Real dice").uncheck()
    damage = board(page).locator(".offer .btn-primary")
    expect(damage).to_be_in_viewport(ratio=1)
    taps(page)
    page.get_by_label("Sneak attack").check()
    damage.click()
    expect(cards(page).filter(has_text="Sneak attack")).to_be_visible()
    assert taps(page) == 2
