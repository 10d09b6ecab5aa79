"""A new character's form holds its weapons and counters until the character is saved."""

import json

import pytest

from campaigns.models import Campaign, Character, Weapon
from tests.campaigns.pages import errors, filled, text
from tests.pages import soup

SABRE = {"name": "Sabre", "formula": "1d8+Dex"}
ARROWS = {"name": "Arrows", "full": "20"}


def tap(person, kind, step, held, item="", **typed):
    url = f"{person.url('new_character')}?list={kind}&step={step}&item={item}"
    return person.client.post(url, {kind: json.dumps(held), **typed})


def held_by(response):
    return json.loads(soup(response).select_one("[data-unsaved-items]")["value"] or "[]")


def make(person, weapons=(), counters=(), **typed):
    lists = {"weapons": json.dumps(weapons), "counters": json.dumps(counters)}
    return person.post("new_character", **{"name": "Wren"} | lists | typed)


def test_a_blank_2d8_sheet_says_what_untrained_means(group):
    page = group.ana.get("new_character")
    assert "one die instead of two" in text(page).split("Character name")[0]
    assert not [name for name in filled(page) if name.startswith("level-")]


def test_a_blank_sheet_starts_with_the_hero_points_of_a_ready_one(group):
    """Once the sheet is saved, its player can't change them."""
    assert filled(group.ana.get("new_character"))["hero_points"] == "3"
    assert filled(group.gm.get("new_npc"))["hero_points"] == "0"


def test_items_are_added_edited_and_deleted_without_storing_anything(group):
    held = held_by(tap(group.ana, "weapons", "save", [], **SABRE))
    held = held_by(tap(group.ana, "weapons", "save", held, name="Sling"))
    assert filled(tap(group.ana, "weapons", "open", held, 0))["formula"] == "1d8+Dex"
    held = held_by(tap(group.ana, "weapons", "save", held, 0, name="Sabre", formula="2d4"))
    assert held_by(tap(group.ana, "weapons", "delete", held, 1)) == [{"name": "Sabre", "formula": "2d4"}]
    assert not Weapon.objects.exists()


def test_the_dialog_refuses_what_a_sheet_could_not_hold(group):
    assert list(errors(tap(group.ana, "weapons", "save", [], name="Axe", formula="1d6+Luck"))) == ["formula"]
    assert "limit is 50" in text(tap(group.ana, "weapons", "save", [SABRE] * 50, **SABRE))
    assert list(errors(tap(group.ana, "counters", "save", [ARROWS], name="arrows"))) == ["name"]
    assert list(errors(tap(group.ana, "counters", "save", [], name="Luck", rest="long"))) == ["full"]
    assert held_by(tap(group.ana, "counters", "save", [ARROWS], 0, **ARROWS)) == [ARROWS]


def test_a_first_character_gets_its_items_once_even_under_a_lock(group):
    group.mira.delete()
    Campaign.objects.update(sheets_locked=True)
    for _ in range(2):
        assert make(group.ana, [SABRE], [ARROWS], key="a" * 16).status_code == 302
    wren = Character.objects.get(name="Wren")
    assert [each.formula for each in wren.weapons.all()] == ["1d8+Dexterity"]
    assert wren.counters == [{"name": "Arrows", "number": 20, "full": 20, "rest": ""}]
    later = make(group.ana, [SABRE, {"name": "Sling"}], [ARROWS], key="a" * 16, health=9)
    assert "without the changes that you have made since" in text(later)


def test_a_refused_sheet_keeps_its_items(group):
    page = make(group.ana, [SABRE], [ARROWS], name="Tam")
    assert list(errors(page)) == ["name"]
    assert "Sabre" in text(page) and "Arrows 20/20" in text(page)


def test_a_weapon_whose_skill_was_deleted_is_named_and_kept(group):
    sabre = SABRE | {"skill_id": group.skills["Dagger"].pk}
    group.gm.post("delete_skill", group.skills["Dagger"])
    page = make(group.ana, [sabre])
    assert "Edit or delete Sabre before you save" in errors(page)["__all__"][0]
    assert held_by(page) == [sabre]
    assert not Character.objects.filter(name="Wren").exists()


@pytest.mark.parametrize("held", ["{", "[1]", '[{"name": 1}]', "[{}]", '[{"name": "A", "rest": "long"}]'])
def test_a_list_that_no_page_would_send_is_a_bad_request(group, held):
    assert group.ana.post("new_character", name="Wren", counters=held).status_code == 400
