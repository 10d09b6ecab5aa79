"""What those who work together on a call add to its roll."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from campaigns.models import Attribute, Character
from rolls.models import Call
from rolls.play.odds import foresee
from rolls.play.terms import Choices
from rolls.play.visit import Subject, Visit
from rolls.rules.inputs import CombinedStrength
from rolls.rules.ruleset import provided
from rolls.rules.values import IllegalMove, Modifier

from .state import CallState, helper_totals


def strength_of(visit: Visit, state: CallState) -> CombinedStrength:
    return _combined(visit, state, state.helpers)


def idle_helpers(visit: Visit, state: CallState) -> list[Character]:
    """The weakest helpers, for as long as the roll would be the same without them."""
    # What a helper adds to an NPC's roll would tell a player that NPC's numbers.
    unknown = not visit.member.is_gm and any(each.is_npc for each in state.actors)
    if unknown or not (state.helpers and state.actors):
        return []
    subject = state.subject(visit)
    if state.call.mode == Call.Mode.STRENGTH or subject is None:
        ranked = sorted(state.helpers, key=lambda each: -visit.score(each, Attribute.Role.STRENGTH))
        return _idle(
            ranked,
            lambda helpers: provided(visit.ruleset.strength).plan(_combined(visit, state, helpers)).bonus,
        )
    ranked = sorted(state.helpers, key=lambda each: -visit.total(each, subject))
    return _idle(ranked, lambda helpers: _bonuses(visit, state, subject, helpers))


def _idle(ranked: list[Character], worth: Callable[[Sequence[Character]], object]) -> list[Character]:
    in_all, needed = worth(ranked), len(ranked)
    while needed and worth(ranked[: needed - 1]) == in_all:
        needed -= 1
    return ranked[needed:]


def _combined(visit: Visit, state: CallState, helpers: Sequence[Character]) -> CombinedStrength:
    group = [*state.actors, *helpers]
    strengths = tuple(Modifier(each.name, visit.score(each, Attribute.Role.STRENGTH)) for each in group)
    return CombinedStrength(strengths, state.call.target, state.call.options)


def _bonuses(visit: Visit, state: CallState, subject: Subject, helpers: Sequence[Character]) -> list[object]:
    """The least and the most that each actor would add to their dice, as far as the viewer can tell."""
    bonuses: list[object] = []
    for actor in state.actors:
        terms = replace(
            state.terms_for(visit, actor, subject), helpers=helper_totals(visit, subject, helpers, actor)
        )
        try:
            ahead = foresee(visit, actor, terms, Choices())
        except IllegalMove:
            continue
        bonuses.append((ahead.worst.bonus, ahead.best.bonus))
    return bonuses
