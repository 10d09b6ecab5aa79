"""The chances that the GM's form shows while a challenge is being made."""

from collections.abc import Hashable, Sequence
from fractions import Fraction

from campaigns.models import Character
from rolls.models import Approach, Challenge
from rolls.play.terms import Choices, Terms, prepare
from rolls.play.visit import Visit
from rolls.rules.challenge_odds import Budget, win_chance
from rolls.rules.values import IllegalMove

from .state import rules_of

# What it costs to work out how one character's check on one skill can turn out.
_STEPS_A_PLAN = 400


def win_chances(
    visit: Visit, challenge: Challenge, approaches: Sequence[Approach], characters: Sequence[Character]
) -> list[tuple[Character, Fraction | None]]:
    """Work out each character's chance of winning alone, picking their skills as well as can be done.

    They share one budget, the party first. Those whom it does not reach get None.
    """
    budget, rules = Budget(), rules_of(challenge)
    by_sheet: dict[Hashable, Fraction | None] = {}
    for character in sorted(characters, key=lambda each: each.is_npc):
        if (sheet := _sheet(character)) not in by_sheet:
            affordable = budget.spend(_STEPS_A_PLAN * len(approaches))
            by_sheet[sheet] = (
                win_chance(rules, _levels(visit, character, approaches), budget) if affordable else None
            )
    return [(character, by_sheet[_sheet(character)]) for character in characters]


def _sheet(character: Character) -> Hashable:
    """Sum up all that a character's chance depends on. With a condition, that includes their own weapons."""
    if character.conditions:
        return character.pk
    return character.is_npc, frozenset(character.scores.items()), frozenset(character.levels.items())


def _levels(
    visit: Visit, character: Character, approaches: Sequence[Approach]
) -> dict[str, dict[int, Fraction]]:
    levels = {}
    for approach in approaches:
        terms = Terms(approach.skill, approach.target, approach.options, action="no")
        try:
            levels[approach.skill_id] = prepare(visit, character, terms, Choices()).plan.levels()
        except IllegalMove:
            continue
    return levels
