"""Rolling for a call."""

from dataclasses import replace

from campaigns.models import Character
from rolls.checks.services import make_check
from rolls.play.odds import odds
from rolls.play.taps import Tap, once
from rolls.play.terms import Choices
from rolls.rules.values import IllegalMove

from .loading import call_state
from .settling import settle_answers
from .state import CallState


@once
def answer_call(tap: Tap, *, state: CallState, character: Character, choices: Choices) -> None:
    """Roll for one who is waiting. Read the `state` while holding the campaign, as a view's POST does."""
    answer = make_check(tap, character, state.terms(tap.visit, character), choices)
    settle_answers(tap.visit, state, [answer])


@once
def answer_for_many(tap: Tap, *, call_id: str, npcs_only: bool) -> None:
    """Roll for everyone who has not, with the server's dice."""
    if not roll_for_the_rest(tap, call_id, npcs_only=npcs_only):
        raise IllegalMove("There is nobody left to roll for.")


def roll_for_the_rest(tap: Tap, call_id: str, *, npcs_only: bool = False) -> int:
    """Roll for those who are waiting, and return how many did. Call inside `writing`."""
    state, tap, made = call_state(call_id), replace(tap, faces=None), []
    if not state.rolls_in_bulk:
        raise IllegalMove("Roll this for one character at a time.")
    for character in state.waiting:
        terms = state.terms(tap.visit, character)
        if (character.is_npc or not npcs_only) and not odds(tap.visit, character, terms).refusal:
            made.append(make_check(tap, character, terms, Choices()))
            tap = replace(tap, key=None)
    if made:
        settle_answers(tap.visit, state, made)
    return len(made)
