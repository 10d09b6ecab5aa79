"""Fixes to a fight's rolls once its places, copies and offers have gone."""

import pytest

from rolls.models import ROLL_KINDS, Entry
from tests.campaigns.pages import filled
from tests.fights.brawl import Brawl, health
from tests.moves import board, end_fight, fresh, log, play, refused, result, text


@pytest.fixture
def brawl(db):
    return Brawl("2d8")


def secret_blow(brawl, dice):
    """Take Tam from 8 health to 3. Returns the damage roll and the move that applied it."""
    brawl.begin(dice)
    dice(6, 6, 5)
    damage = brawl.damage(brawl.attack(brawl.goblin, brawl.tam, audience="gm"))
    return damage, play(brawl.gm, "apply_damage", damage)


@pytest.mark.parametrize("ruleset", ["2d8", "d20"])
def test_correct_forms_that_are_sent_unchanged_change_nothing(db, dice, ruleset):
    brawl = Brawl(ruleset)
    brawl.begin(dice, goblins=(5, 4))
    first = brawl.named("Goblin 1")
    dice(*{"2d8": (6, 6, 5, 6, 6, 3, 6, 6, 2), "d20": (15, 5, 15, 3, 15, 2)}[ruleset])
    play(brawl.gm, "apply_damage", brawl.damage(brawl.attack(first, brawl.tam, audience="gm")))
    brawl.damage(brawl.attack(brawl.named("Goblin 2"), brawl.mira))
    brawl.damage(brawl.attack(brawl.mira, first))
    end_fight(brawl)
    for roll in Entry.objects.filter(kind__in=ROLL_KINDS):
        before = roll.outcome, result(roll).total
        play(brawl.gm, "correct", roll, **filled(brawl.gm.get("correct", roll)))
        assert (fresh(roll).outcome, result(roll).total) == before
    assert (health(brawl.tam), health(brawl.mira)) == (3, 10)
    assert not Entry.objects.filter(voided=True).exists()


def test_corrected_secret_damage_keeps_its_place_before_later_healing(brawl, dice):
    damage, _ = secret_blow(brawl, dice)
    end_fight(brawl)
    play(brawl.gm, "correct", damage, flat=2)
    assert (health(brawl.tam), "The GM corrected the damage to Tam" in log(brawl.ben)) == (1, True)
    play(brawl.gm, "rest", long="on")
    play(brawl.gm, "correct", damage, flat=1)
    assert (health(brawl.tam), log(brawl.ben).count("corrected")) == (8, 1)


def test_secret_damage_that_was_taken_back_is_put_back_as_it_has_been_corrected(brawl, dice):
    damage, applied = secret_blow(brawl, dice)
    end_fight(brawl)
    play(brawl.gm, "take_back_health", applied)
    play(brawl.gm, "correct", damage, flat=1)
    assert health(brawl.tam) == 8
    play(brawl.gm, "put_back_health", applied)
    assert health(brawl.tam) == 2


def test_voided_secret_damage_is_undone_and_cannot_be_put_back(brawl, dice):
    damage, applied = secret_blow(brawl, dice)
    end_fight(brawl)
    play(brawl.gm, "void", damage)
    assert "has been voided" in refused(brawl.gm, "put_back_health", applied)
    assert health(brawl.tam) == 8


def test_secret_damage_lands_once_whether_it_is_put_back_or_applied_again(brawl, dice):
    damage, applied = secret_blow(brawl, dice)
    play(brawl.gm, "take_back_health", applied)
    play(brawl.gm, "put_back_health", applied)
    assert "Apply to Tam" not in board(brawl.gm)
    play(brawl.gm, "take_back_health", applied)
    play(brawl.gm, "apply_damage", damage)
    assert "applied again" in refused(brawl.gm, "put_back_health", applied)
    assert health(brawl.tam) == 3


def test_an_attack_stays_one_of_its_rounds_actions(brawl, dice):
    brawl.begin(dice)
    attack = brawl.attack(brawl.mira, brawl.goblin)
    end_fight(brawl)
    assert "not one of that round" not in text(brawl.gm.get("correct", attack))
