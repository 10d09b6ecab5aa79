"""Changes to a round's order that are not rolls."""

from dataclasses import asdict
from typing import Literal

from campaigns.models import Character
from rolls.log.entries import append
from rolls.models import Audience, Entry, Kind
from rolls.play.fight import Fight
from rolls.play.taps import Tap, once, redraw_order
from rolls.play.visit import Visit
from rolls.rules.order import Step
from rolls.rules.values import IllegalMove

from .state import audience_about, fighter_of, open_round


@once
def finish_action(
    tap: Tap, *, round_id: str, character: Character, act: Literal["done", "skip"], at: int
) -> None:
    """Mark the character's waiting action on that initiative as done or skipped."""
    _require_round(tap, round_id)
    if all(each.initiative != at for each in fighter_of(tap.visit, character).waiting):
        raise IllegalMove(f"{character.name}’s action on {at} is no longer waiting.")
    _take(tap, character, Step(act, at))


@once
def move_marker(tap: Tap, *, round_id: str, to: int) -> None:
    _require_round(tap, round_id)
    if all(row.action.initiative != to for row in open_round(tap.visit).rows):
        raise IllegalMove(f"Nobody acts on {to} any more.")
    _take(tap, None, Step("marker", to))


def go_down(visit: Visit, fight: Fight, character: Character, hit: Entry | None) -> None:
    """Skip the character's actions, except for one on the initiative at which they went down."""
    _take(Tap(visit, None), character, Step("down", _step_of_fall(fight, character, hit)))


def _step_of_fall(fight: Fight, character: Character, hit: Entry | None) -> int | None:
    """Return the initiative at which the character fell.

    It is that of the hit, unless the hit came ahead of its turn. Otherwise it is the marker's, if someone
    else acts there.
    """
    others = [
        action
        for who, actions in fight.order.actions.items()
        if who != character.pk and not fight.places[who].unseen
        for action in actions
    ]
    blow = next((each for each in others if hit and each.roll == hit.pk), None)
    if blow and (fight.marker is None or blow.initiative >= fight.marker):
        return blow.initiative
    return fight.marker if any(each.initiative == fight.marker for each in others) else None


def get_up(visit: Visit, fight: Fight, character: Character, *, never_down: bool) -> None:
    """Give the character back the actions whose turn has not yet passed."""
    reached = None
    if fight.latest and not never_down:
        reached = max(each for each in (fight.latest.initiative, fight.marker) if each is not None)
    _take(Tap(visit, None), character, Step("up", reached))


def _require_round(tap: Tap, round_id: str) -> None:
    if open_round(tap.visit).round.pk != round_id:
        raise IllegalMove("That round is over.")


def _take(tap: Tap, character: Character | None, step: Step) -> None:
    visit = tap.visit
    audience = audience_about(visit, character) if character else Audience.EVERYONE
    entry = tap.entry(character, audience, kind=Kind.STEP, round=open_round(visit).round, move=asdict(step))
    append(entry)
    players = [character.player_id] if character else None
    redraw_order(visit.campaign.pk, players, shared=audience == Audience.EVERYONE)
    visit.forget_round()
