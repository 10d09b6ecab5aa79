"""The chances that the GM's form shows while a challenge is being made."""

from collections.abc import Sequence
from fractions import Fraction

from campaigns.models import Character
from rolls.models import Approach, Challenge
from rolls.play.terms import Choices, Terms, prepare
from rolls.play.visit import Visit
from rolls.rules.challenge_odds import win_chance
from rolls.rules.values import IllegalMove

from .state import rules_of


def win_chances(
    visit: Visit, challenge: Challenge, approaches: Sequence[Approach], characters: Sequence[Character]
) -> list[tuple[Character, Fraction | None]]:
    """Each character's chance of winning alone, picking their skills as well as can be done."""
    return [
        (character, win_chance(rules_of(challenge), _levels(visit, character, approaches)))
        for character in characters
    ]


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
