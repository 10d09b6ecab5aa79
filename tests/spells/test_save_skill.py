"""The skill that a spell's victims save on."""

import pytest

from campaigns.models import Skill, Weapon
from campaigns.skills.services import delete_skill
from campaigns.support.refusal import Refusal
from tests.fights.brawl import health


def save_on(table, name):
    Weapon.objects.filter(name="Fire").update(save_attribute=None, save_skill=table.skills[name])
    return table.skills[name]


def test_it_cannot_be_deleted_while_a_save_is_awaited(table):
    skill = save_on(table, "Climb")
    spell = table.cast(table.mira, "Fire", table.tam)
    with pytest.raises(Refusal, match="waiting for saves"):
        delete_skill(by=table.gm.member, skill=skill)
    table.save(spell, table.tam)
    delete_skill(by=table.gm.member, skill=skill)
    assert not Skill.objects.filter(name="Climb").exists()


def test_a_victim_saves_even_on_a_skill_that_needs_training(d20_table, dice):
    Skill.objects.filter(pk=save_on(d20_table, "Climb").pk).update(needs_training=True)
    d20_table.begin(dice)
    dice(3, 4, 1)
    d20_table.cast(d20_table.mira, "Fire", d20_table.goblin)
    assert health(d20_table.goblin) == 13
