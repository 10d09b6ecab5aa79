"""Rolling for a call."""

from collections import deque
from dataclasses import replace

from campaigns.models import Character
from rolls.checks.services import make_check
from rolls.models import Entry
from rolls.play.batches import MOST_AT_ONCE, still_to_go
from rolls.play.odds import refusal_of
from rolls.play.taps import Tap, once
from rolls.play.terms import Choices
from rolls.rules.values import IllegalMove

from .loading import call_state
from .settling import settle_answers
from .state import CallState


@once
def answer_call(
    tap: Tap, *, state: CallState, character: Character, choices: Choices, subject_id: str | None = None
) -> None:
    """Roll for a character whom the call awaits. Read `state` with the campaign locked, as a POST does."""
    state.require_room(tap.visit.viewer, character)
    answer = make_check(tap, character, state.terms(tap.visit, character, subject_id), choices)
    settle_answers(tap.visit, state, [answer])


@once
def answer_for_many(tap: Tap, *, call_id: str, npcs_only: bool) -> str:
    """Roll on the server's dice for those who have yet to roll.

    Return a message if some are left for another tap.
    """
    rolled, left = roll_for_the_rest(tap, call_state(call_id), npcs_only=npcs_only)
    if not rolled:
        raise IllegalMove("There is nobody left to roll for.")
    return still_to_go(left)


def roll_for_the_rest(tap: Tap, state: CallState, *, npcs_only: bool = False) -> tuple[int, int]:
    """Roll for one batch of the waiting characters. Read `state` inside the same `writing`.

    Return how many rolls were made, and how many are left for another batch.
    """
    tap = replace(tap, faces=None)
    if not state.rolls_in_bulk:
        raise IllegalMove("Roll this for one character at a time.")
    waiting = (each for each in state.waiting if state.needs_no_player(each) or not npcs_only)
    queue = deque((each, name) for each in waiting for name in state.yet_to_roll(each))
    made: list[Entry] = []
    while queue and len(made) < MOST_AT_ONCE:
        character, name = queue.popleft()
        terms = replace(state.terms(tap.visit, character), who=name)
        if not refusal_of(tap.visit, character, terms):
            made.append(make_check(tap, character, terms, Choices()))
            tap = replace(tap, key=None)
    if made:
        settle_answers(tap.visit, state, made)
    return len(made), len(queue)
