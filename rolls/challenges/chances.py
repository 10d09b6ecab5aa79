"""The chance that the GM's form shows while a challenge is being made."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction

from campaigns.models import Character, Skill
from rolls.models import Approach, Challenge
from rolls.play.terms import Choices, Terms, prepare
from rolls.play.visit import Visit
from rolls.rules.challenge_odds import Option, usual_play, win_chance
from rolls.rules.values import IllegalMove

from .state import rules_of

# The most pairs of a character and a skill for which the chance is worked out.
MAX_OPTIONS = 300


@dataclass(frozen=True)
class Prospects:
    in_turns: bool
    # None if it would take too long to work out.
    chance: Fraction | None = None
    # Each character, with the skill and chance of their first attempt. Both are None if they make none.
    attempts: Sequence[tuple[Character, Skill | None, Fraction | None]] = ()
    # The characters who have no chance with any of the skills.
    without_chance: Sequence[Character] = ()


def prospects(
    visit: Visit, challenge: Challenge, approaches: Sequence[Approach], party: Sequence[Character]
) -> Prospects:
    if len(party) * len(approaches) > MAX_OPTIONS:
        return Prospects(challenge.turns)
    rules = rules_of(challenge, party)
    options = [each for character in party for each in _options(visit, challenge, approaches, character)]
    play = usual_play(rules, options)
    first = {each.who: each for each in reversed([*play.opening, *play.loop])}
    attempts = [
        (each, visit.catalog.skills[option.skill], option.chance)
        if (option := first.get(each.pk))
        else (each, None, None)
        for each in party
    ]
    able = {each.who for each in options if each.chance}
    without_chance = [each for each in party if each.pk not in able]
    return Prospects(challenge.turns, win_chance(rules, play), attempts, without_chance)


def _options(
    visit: Visit, challenge: Challenge, approaches: Sequence[Approach], character: Character
) -> Iterator[Option]:
    for approach in approaches:
        terms = Terms(approach.skill, approach.target, challenge.options | approach.options, action="no")
        try:
            levels = prepare(visit, character, terms, Choices()).plan.levels()
        except IllegalMove:
            continue
        yield Option(character.pk, approach.skill_id, levels)
