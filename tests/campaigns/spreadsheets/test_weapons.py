"""Weapons in a characters file."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from campaigns.models import Weapon
from campaigns.spreadsheets import cells, weapons
from campaigns.support.limits import MAX_WEAPONS
from tests.group import Group
from tests.transfer.helpers import preview, save, text_of

FIELDS = ("name", "formula", "kind", "thrusts", "skill__name", "lost_skill", "effect", "to_hit")
FIELDS += ("save_skill", "save_attribute", "save_target", "save_share")


def armed(group, name):
    return weapons.write(group.campaign.characters.get(name=name).weapons.all())


@pytest.mark.parametrize(
    ("headings", "row", "expected"),
    [
        ("Weapons", "Axe 1d8+2; Sling d4 ranged", "Axe 1d8+2 melee; Sling 1d4 ranged"),
        ("Weapons", "Rapier: 3D6kh2 − 1 thrusts with sword", "Rapier 3d6kh2-1 melee thrusts with Sword"),
        ("Attacks", '"Bite (1d6 + 1 piercing), Claw (2d4)"', "Bite 1d6+1 melee; Claw 2d4 melee"),
        ("Weapon,Damage", "Club,1d6", "Club 1d6 melee"),
        ("Damage,Weapon", "1d6,Club", "Club 1d6 melee"),
        ("Damage", "2d6+3", "Attack 2d6+3 melee"),
        ("Damage", "10 (2d6 + 3) cold", "Attack 2d6+3 melee"),
        ("Weapons", "Bite 1d10 + 3 + 1d6 fire; Bow d8+DEX", "Bite 1d10+3+1d6 melee; Bow 1d8+Dexterity melee"),
        ("Weapons", "Axe 1d8+2 +1 to hit; Rat 2 1 damage", "Axe 1d8+2 melee +1 to hit; Rat 2 1 damage melee"),
        ("Weapons", "Zap 4d8 save 14 with agi", "Zap 4d8 spell save 14 for half with Agility"),
        ("Damage", "1d6 + poison", "Attack 1d6 melee"),
        ("Weapons", "sword and bow", ""),
        ("Damage", "6", ""),
    ],
)
def test_they_are_read_as_people_write_them(group, headings, row, expected):
    save(group.gm, f"Monster,{headings}\nOx,{row}")
    assert armed(group, "Ox") == expected


@pytest.mark.parametrize(
    "cell",
    ["Bite 1d8-1d6", "Bite 1d6 Claw 1d4", "Axe 41d6", "Axe 1d1", "Axe 2d6kh3", "Axe"],
)
def test_one_that_a_sheet_cannot_hold_is_refused(group, cell):
    assert "Row 3, column “Weapons”" in text_of(preview(group.gm, f"Name,Weapons\nEve,Axe 1d6\nOx,{cell}"))


def test_they_are_matched_by_name_and_keep_what_the_file_does_not_say(group):
    save(group.gm, "Name,Weapons\nMira,Bow 1d6 ranged with Dagger; Knife 1d4")
    save(group.gm, "Name,Weapons\nMira,bow 1d8")
    assert armed(group, "Mira") == "Bow 1d8 ranged with Dagger; Knife 1d4 melee"


def test_an_unknown_skill_is_named(group):
    assert "lacks these: “Archery”" in text_of(preview(group.gm, "Name,Weapons\nMira,Bow 1d6 with Archery"))


@pytest.mark.parametrize("cell", ["Bow 1d6+Luck", "Zap 1d6 save 12 with Luck"])
def test_an_unknown_attribute_is_refused(group, cell):
    assert "“Luck”" in text_of(preview(group.gm, f"Name,Weapons\nMira,{cell}"))


def test_attacks_a_turn_and_counters_are_read_and_written(db):
    group = Group("d20")
    save(group.gm, "Name,NPC,Attacks a turn,Counters\nGoblin,yes,3,Darts 2/3; Gold 5\nRat,yes,,")
    npcs = group.campaign.characters.filter(name__in=["Goblin", "Rat"])
    assert [(each.attacks_a_turn, len(each.counters)) for each in npcs] == [(3, 2), (1, 0)]
    file = group.gm.get("export_table", "characters", "csv").getvalue()
    assert b",3,,Darts 2/3; Gold 5" in file and "already matches" in text_of(preview(group.gm, file))


def test_a_character_has_room_for_only_so_many(group):
    save(group.gm, "Name,Weapons\nMira," + ";".join(f"Axe {n} 1d6" for n in range(MAX_WEAPONS)))
    assert "at most 50 weapons" in text_of(preview(group.gm, "Name,Weapons\nMira,Bow 1d6"))


@pytest.mark.parametrize("form", ["csv", "xlsx"])
def test_a_download_brings_them_back(group, form):
    group.mira.weapons.create(name='=Fire; "ball" 8d6', formula="8d6kh3-2", kind="spell")
    group.mira.weapons.create(name="Blade", skill=group.skills["Sword"], thrusts=True)
    group.mira.weapons.create(name="Blade", formula="1d4", lost_skill="Lore (old)")
    agility = group.campaign.attributes.get(name="Agility")
    for values in [
        {"formula": "1d8+Agility+1d6-1", "to_hit": -2},
        {"formula": "1+Agility"},
        {"formula": "", "effect": "save", "kind": "spell", "save_attribute": agility, "save_share": "none"},
        {"effect": "save", "kind": "spell", "save_skill": group.skills["Climb"], "save_target": 15},
        {"formula": "5", "effect": "heal", "kind": "spell"},
    ]:
        group.tam.weapons.create(name="Word 2", **values)
    before = set(Weapon.objects.values_list(*FIELDS))
    file = group.gm.get("export_table", "characters", form).getvalue()
    assert "already matches" in text_of(preview(group.gm, file))
    Weapon.objects.all().delete()
    save(group.gm, file)
    assert set(Weapon.objects.values_list(*FIELDS)) == before


pieces = st.sampled_from(
    ["Axe", " ", ";", ",", '"', "(", ")", ":", "1d6", "d", "2", "+", " with ", "ranged", "-", "no", " damage"]
)
names = st.lists(pieces, min_size=1, max_size=6).map("".join).map(cells.tidy).filter(str.strip)


@given(
    st.lists(st.tuples(names, names | st.just("")), min_size=1, max_size=3), st.sampled_from(["1d6", "1", ""])
)
def test_any_names_come_back(pairs, formula):
    cell = weapons.write(Weapon(name=name, lost_skill=skill, formula=formula) for name, skill in pairs)
    assert [(each.name, each.skill) for each in weapons.read(cell)] == pairs


def test_one_import_changes_only_so_many_weapons(group, monkeypatch):
    monkeypatch.setattr("campaigns.spreadsheets.weapon_changes.MAX_CHANGED", 2)
    file = "Name,Weapons,NPC\nOrc,Axe 1d8; Bow 1d6,yes\n"
    more = file + "Rat,Bite 1d4,yes\n"
    assert "at most 2 weapons" in text_of(preview(group.gm, more))
    save(group.gm, file)
    save(group.gm, more)
