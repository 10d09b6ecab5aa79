"""What conditions do when the marker moves from one fighter's turn to another's."""

from rolls.play.conditions import loses_turn
from rolls.play.fight import Fight
from rolls.play.steps import log_step
from rolls.play.taps import Tap
from rolls.play.visit import Visit
from rolls.rules.order import Action, Step

from .services import follow_turns


def follow_marker(visit: Visit, before: Fight | None = None) -> None:
    """End the conditions whose time is up, and skip each turn that a condition takes away.

    Call this after anything that may have moved the marker. `before` is the fight as it was read before that
    change, by default the visit's. Unless it has conditions, the fight is not read again.
    """
    if not (visit.ruleset.initiative and visit.ruleset.initiative.takes_turns):
        return
    before = before or visit.fight
    if not (before and _has_conditions(before)):
        return
    visit.forget_round()
    follow_turns(visit)
    while (fight := visit.fight) and (lost := _lost_turn(visit, fight)):
        character = fight.places[lost.who].character
        step = Step("condition", lost.initiative)
        log_step(Tap(visit, None), fight, character, step, is_seen=fight.is_seen(character))
        follow_turns(visit)


def _has_conditions(fight: Fight) -> bool:
    return bool(fight.round.ended) or any(each.character.conditions for each in fight.places.values())


def _lost_turn(visit: Visit, fight: Fight) -> Action | None:
    """Find a turn that has come and is lost. One that the GM has moved the marker to is never lost."""
    waiting = (each for each in fight.order.sequence if each.status == "waiting" and not each.is_picked)
    lost = (each for each in waiting if loses_turn(fight.places[each.who].character, visit.ruleset))
    return next(filter(fight.is_reached, lost), None)
