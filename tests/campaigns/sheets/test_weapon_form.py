"""What a weapon or spell does, and the attributes in its formula."""

import pytest

from campaigns.skills.services import rename_attribute, why_attribute_stays
from campaigns.support.edits import Edits
from tests.campaigns.pages import errors, filled, text
from tests.fights.brawl import Brawl
from tests.moves import fresh


def add(group, **values):
    return group.ana.post("new_weapon", group.mira, name="Zap", **values)


@pytest.fixture
def agility(group):
    return group.campaign.attributes.get(name="Agility")


def test_an_attribute_is_spelt_out_and_follows_a_renaming(group, agility):
    add(group, formula="d8 + agi + 1d6 - Dex")
    assert group.mira.weapons.get().formula == "1d8+Agility+1d6-Dexterity"
    rename_attribute(
        by=group.gm.member, attribute=agility, edits=Edits({"name": "Dex 2"}, {"name": "Agility"})
    )
    assert group.mira.weapons.get().formula == "1d8+[Dex 2]+1d6-Dexterity"


@pytest.mark.parametrize("field", ["formula", "save_attribute"])
def test_an_attribute_that_a_weapon_uses_is_not_deleted(group, field):
    luck = group.campaign.attributes.create(name="Luck")
    assert not why_attribute_stays(luck)
    group.mira.weapons.create(name="Coin", **{field: {"formula": "1d4+Luck", "save_attribute": luck}[field]})
    assert "“Mira: Coin”" in why_attribute_stays(luck)


def test_a_spell_keeps_only_what_its_effect_uses(group, agility):
    sword = group.skills["Sword"]
    shown = add(group, effect="save", save_id=agility.pk, save_target=14, skill_id=sword.pk, to_hit="x")
    spell = group.mira.weapons.get()
    assert (spell.formula, spell.save_attribute, spell.skill, spell.to_hit) == ("", agility, None, 0)
    assert "Save with Agility, target 14" in text(shown)
    form = filled(group.ana.get("weapon", group.mira, spell))
    group.ana.post("weapon", group.mira, spell, **form | {"save_id": sword.pk})
    assert (fresh(spell).save_skill, fresh(spell).save_attribute) == (sword, None)
    form = filled(group.ana.get("weapon", group.mira, spell))
    group.ana.post("weapon", group.mira, spell, **form | {"effect": "heal", "formula": "1d8"})
    assert (fresh(spell).effect, fresh(spell).save_id) == ("heal", None)


@pytest.mark.parametrize(("effect", "needed"), [("save", {"save_id", "save_target"}), ("heal", {"formula"})])
def test_each_effect_asks_for_what_it_needs(group, effect, needed):
    assert set(errors(add(group, effect=effect))) == needed


def test_only_a_d20_npc_has_attacks_a_turn(group):
    brawl = Brawl("d20")
    assert "attacks_a_turn" not in filled(group.gm.get("sheet", group.guard))
    assert "attacks_a_turn" not in filled(brawl.gm.get("sheet", brawl.mira))
    for typed, stored in [(3, 3), (10, 3), ("", 1)]:
        form = filled(brawl.gm.get("sheet", brawl.goblin))
        brawl.gm.post("sheet", brawl.goblin, **form | {"attacks_a_turn": typed})
        assert fresh(brawl.goblin).attacks_a_turn == stored
