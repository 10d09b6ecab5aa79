"""In d20, a condition that a fighter's turn has ended stays ended, whatever becomes of that fighter."""

import pytest

from tests.conditions.giving import give, names
from tests.moves import end_fight, next_round, play, this_round


@pytest.fixture
def fight(d20_brawl, dice):
    """The goblin goes first, then Mira. Tam is frightened until the goblin's second turn."""
    d20_brawl.begin(dice, goblins=(15,))
    give(d20_brawl, d20_brawl.tam, pick="frightened", lasts=1)
    return d20_brawl


def end_and_reopen(fight):
    last = this_round()
    end_fight(fight)
    play(fight.gm, "reopen_fight", round=last)


def test_it_stays_ended_when_that_fighter_leaves(fight):
    next_round(fight)
    play(fight.gm, "take_out", fight.goblin)
    assert names(fight.tam) == []
    end_and_reopen(fight)
    assert names(fight.tam) == []


def test_it_stays_ended_when_that_fighter_is_moved_down_after_their_turn(fight):
    next_round(fight)
    fight.finish(fight.goblin, 15)
    play(fight.gm, "move_fighter", fight.goblin, round=this_round(), after=fight.mira.pk)
    assert names(fight.tam) == []


def test_it_returns_with_the_fight_if_that_fighter_left_before_their_turn(fight):
    play(fight.gm, "take_out", fight.goblin)
    next_round(fight)
    end_and_reopen(fight)
    assert names(fight.tam) == ["frightened"]
    next_round(fight)
    assert names(fight.tam) == []
