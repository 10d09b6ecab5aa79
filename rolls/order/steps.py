"""Changes to a round's order that are not rolls."""

from collections.abc import Sequence
from typing import Literal

from campaigns.models import Character
from rolls.conditions.turns import follow_marker
from rolls.models import Entry
from rolls.play.fight import Fight
from rolls.play.steps import log_step
from rolls.play.taps import Tap, once
from rolls.play.visit import Visit
from rolls.rules.order import Step
from rolls.rules.values import IllegalMove

from .state import fight_that_is_on, fighter_of, open_round


@once
def finish_action(
    tap: Tap, *, round_id: str, character: Character, act: Literal["done", "skip"], at: int
) -> None:
    """Mark the character's waiting action on that initiative as done or skipped."""
    fight = _fight_in_round(tap, round_id)
    if all(each.initiative != at for each in fighter_of(tap.visit, character).waiting):
        raise IllegalMove(f"{character.name}’s action on {at} is no longer waiting.")
    _take(tap, fight, character, Step(act, at))


@once
def move_marker(tap: Tap, *, round_id: str, to: int, character_id: str = "") -> None:
    """Move the marker to an initiative. Where fighters take turns, it goes to that character's turn."""
    fight = _fight_in_round(tap, round_id)
    rows = [row for row in open_round(tap.visit).rows if row.action.initiative == to]
    if fight.rules.takes_turns and character_id:
        rows = [row for row in rows if row.action.who == character_id]
    if not rows:
        raise IllegalMove(f"Nobody acts on {to} any more.")
    character = rows[0].fighter.character if fight.rules.takes_turns else None
    log_step(tap, fight, character, Step("marker", to, to_turn=fight.rules.takes_turns), is_seen=True)
    follow_marker(tap.visit, fight)


@once
def move_fighter(
    tap: Tap, *, round_id: str, character: Character, side: Literal["before", "after"], other_id: str
) -> None:
    """Move a fighter's turn to just before or after another's, for the rest of the fight."""
    fight, fighter = _fight_in_round(tap, round_id), fighter_of(tap.visit, character)
    other = fighter.neighbours.get(side)
    if other is None or other.pk != other_id:
        raise IllegalMove("The order has changed. Look at it again.")
    step = Step(side, fight.order.actions[other.pk][0].arrival)
    log_step(tap, fight, character, step, is_seen=fight.is_seen(character) and fight.is_seen(other))
    follow_marker(tap.visit, fight)


def join_late(visit: Visit, newcomers: Sequence[Character]) -> None:
    """Keep newcomers from taking the marker: the actions that it has passed wait for the next round.

    One of the party who was taken out, and still has their initiative, just gets their place back.
    """
    fight = fight_that_is_on(visit)
    for character in newcomers:
        if character.is_npc or character.pk not in fight.initiatives:
            log_step(Tap(visit, None), fight, character, Step("late"), is_seen=fight.is_seen(character))


def follow_retirement(visit: Visit, character: Character) -> None:
    """Follow the marker after a fighter retires or is brought back. One who is back is a newcomer."""
    fight = visit.fight
    if fight and fight.is_under_way and character.pk in fight.places:
        log_step(Tap(visit, None), fight, character, Step("late"), is_seen=fight.is_seen(character))
    follow_marker(visit, fight)


def follow_state(
    visit: Visit, fight: Fight, character: Character, *, hit: Entry | None = None, is_undoing: bool = False
) -> None:
    """Take or give back a fighter's actions after their state has changed.

    `fight` was read before the change, and `hit` is the attack that caused it. With `is_undoing`, a fighter
    who has their turn again should never have lost it.
    """
    was_out = character.pk in fight.order.down
    steps: list[Step] = []
    if was_out and not character.is_out:
        steps += _getting_up(fight, character, never_down=is_undoing)
    elif not character.is_down:
        steps.append(Step("up", dying=True))
    if character.is_dying:
        steps.append(Step("down", dying=True))
    elif character.is_out and not was_out:
        steps.append(Step("down", _step_of_fall(fight, character, hit)))
    for step in steps:
        log_step(Tap(visit, None), fight, character, step, is_seen=fight.is_seen(character))
    follow_marker(visit, fight)


def begin_down(visit: Visit, character: Character) -> None:
    """Log that a character joins the fight while down, which only this step can tell the recap."""
    _take(Tap(visit, None), fight_that_is_on(visit), character, Step("down", dying=character.is_dying))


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


def _getting_up(fight: Fight, character: Character, *, never_down: bool) -> list[Step]:
    """Return the steps that give the character back the actions whose turn has not yet passed."""
    actions = fight.order.actions.get(character.pk)
    if never_down or not fight.is_under_way:
        return [Step("up")]
    if not actions:
        return [Step("up"), Step("late")]
    if fight.rules.takes_turns:
        return [Step("up", actions[0].initiative - 1 if fight.order.is_passed(actions[0]) else None)]
    if fight.latest is None:
        return [Step("up")]
    return [Step("up", max(each for each in (fight.latest.initiative, fight.marker) if each is not None))]


def _fight_in_round(tap: Tap, round_id: str) -> Fight:
    fight = fight_that_is_on(tap.visit)
    if fight.round.pk != round_id:
        raise IllegalMove("That round is over.")
    return fight


def _take(tap: Tap, fight: Fight, character: Character, step: Step) -> None:
    log_step(tap, fight, character, step, is_seen=fight.is_seen(character))
    follow_marker(tap.visit, fight)
