"""Help says what it would add before it costs a turn, and afterwards promises no more."""

import pytest

from tests.challenges.test_challenges import attempt
from tests.moves import board, challenge, modifiers, play, text


def foretold(person, chase, character):
    return text(person.get("help_challenge", chase, character))


def test_it_says_what_it_would_add_for_each_skill_and_then_adds_that(group):
    chase = challenge(group, "Pick Locks", "Spot", order="turns", goal=9)
    before = foretold(group.ben, chase, group.tam)
    assert "If Mira tries next, it adds +2 for Spot nothing for Pick Locks" in before
    assert "uses Tam’s turn" in before
    assert "To act: Mira and Tam" in board(group.ana)
    play(group.ben, "help_challenge", chase, group.tam)
    assert "help: +2" in board(group.ana) and "help: nothing" in board(group.ana)
    assert modifiers(attempt(group, chase, "Spot"))["Help from Tam"] == 2


@pytest.mark.parametrize("skill", ["Pick Locks", "Climb"], ids=["too weak", "untrained"])
def test_help_that_adds_nothing_says_so(group, skill):
    chase = challenge(group, skill)
    before = foretold(group.ben, chase, group.tam)
    assert "would add nothing" in before and "Help anyway" in before
    play(group.ben, "help_challenge", chase, group.tam)
    assert "gets help" not in board(group.ana) and "help: nothing" in board(group.ana)


def test_a_further_helper_is_told_only_what_they_add_and_no_threshold(group):
    wren, ivo = (group.add_character(name, [0] * 4, {"Spot": 5}) for name in ("Wren", "Ivo"))
    chase = challenge(group, "Spot")
    play(group.ben, "help_challenge", chase, group.tam)
    assert "would add nothing" in foretold(group.gm, chase, wren)
    play(group.gm, "help_challenge", chase, wren)
    assert "If Mira tries next, it adds +0 to +2 for Spot" in foretold(group.gm, chase, ivo)


def test_a_player_is_told_nothing_of_an_npc(group):
    chase = challenge(group, "Spot", who=["all", group.guard.pk])
    assert "Guard" not in foretold(group.ben, chase, group.tam)
    assert "Guard" in foretold(group.gm, chase, group.tam)


def test_d20_counts_a_fifth_of_the_helpers_adjustment(d20_group):
    chase = challenge(d20_group, "Spot", difficulty=10)
    assert "If Mira tries next, it adds +1 for Spot" in foretold(d20_group.ben, chase, d20_group.tam)
    assert "would add nothing" in foretold(d20_group.ana, chase, d20_group.mira)
