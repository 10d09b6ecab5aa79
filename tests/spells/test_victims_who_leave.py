"""A spell's card after one of its victims has left."""

import pytest

from campaigns.models import Character
from campaigns.support.news import report_cast
from tests.fights.brawl import health
from tests.moves import end_fight, play
from tests.spells.casters import save_of, victims


@pytest.mark.parametrize("is_deleted", [False, True])
def test_the_card_stops_waiting_for_them(table, is_deleted):
    spell, tam = table.cast(table.mira, "Fire", table.tam), Character.objects.filter(pk=table.tam.pk)
    if is_deleted:
        tam.delete()
    else:
        tam.update(retired=True)
    report_cast(table.tam)
    assert victims(table.gm, spell) == ["Tam"]


def test_a_copys_share_follows_its_save_after_the_fight_has_ended(table, dice):
    table.begin(dice, goblins=(5, 4))
    goblin = table.goblins()[0]
    spell = table.cast(table.mira, "Fire", goblin)
    end_fight(table)
    play(table.gm, "void", save_of(spell, goblin))
    assert (health(goblin), victims(table.gm, spell)) == (20, ["Goblin 1"])


@pytest.mark.parametrize("leaves_first", [False, True])
def test_one_who_is_away_saves_at_once_and_takes_the_damage(table, dice, leaves_first):
    if leaves_first:
        play(table.ben, "away", table.tam)
    before = health(table.tam)
    dice(1, 2, 2, 3)
    spell = table.cast(table.mira, "Fire", table.tam)
    play(table.ben, "away", table.tam)
    assert (health(table.tam), victims(table.gm, spell)) == (before - 3, ["Tam Failed full damage"])
    assert not table.campaign.calls.filter(pending=True).exists()


def test_a_spell_does_not_wait_for_the_save_of_one_who_has_died(table):
    spell = table.cast(table.mira, "Fire", table.tam)
    play(table.gm, "mark_down", table.tam, dead="on")
    assert victims(table.gm, spell) == ["Tam"]
    assert not table.campaign.calls.filter(pending=True).exists()


def test_one_who_goes_away_saves_once_against_each_spell_though_the_first_fells_them(table, dice):
    dice(6, 6, 6, 6, 2, 3, 2, 3)
    spells = [table.cast(table.mira, "Fire", table.tam) for _ in range(2)]
    play(table.ben, "away", table.tam)
    assert [save_of(each, table.tam).outcome for each in spells] == ["failure"] * 2
    assert health(table.tam) == 0 and not table.campaign.calls.filter(pending=True).exists()
