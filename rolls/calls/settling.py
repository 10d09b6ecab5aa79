"""After a roll is made or changed, or someone leaves, work out again where the calls stand."""

from rolls.challenges.services import settle_challenge
from rolls.log.live import nudge
from rolls.models import ROLL_KINDS, Audience, Call, Entry, Part
from rolls.play.visit import Visit

from .loading import call_state, call_states
from .state import CallState


def settle(visit: Visit, roll: Entry, *, prompt_changed: bool = True) -> None:
    """Work out again whatever a roll feeds.

    `prompt_changed`: it was just made or voided, so its roller's prompt has gone or come back.
    """
    if roll.call_id:
        state = call_state(roll.call_id)
        state.after_change(visit, roll)
        settle_call(state)
        if state.call.audience != Audience.EVERYONE and prompt_changed:
            _redraw_prompt(state, roll)
    if roll.challenge_id:
        settle_challenge(visit, roll.challenge_id)


def settle_call(state: CallState) -> None:
    call = state.call
    if call.pending != state.is_pending:
        call.pending = state.is_pending
        call.save(update_fields=["pending"])


def close_call(state: CallState) -> None:
    state.call.closed, state.call.pending = True, False
    state.call.save(update_fields=["closed", "pending"])
    redraw_call(state)


def settle_cast(campaign_id: str, character_id: str) -> None:
    """End the calls that wait only for someone who has left. If they are back, those stay ended."""
    calls = Call.objects.filter(campaign=campaign_id, closed=False)
    answers = Entry.objects.filter(character=character_id, call__isnull=False, kind__in=ROLL_KINDS)
    missed = calls.filter(parts__character=character_id, pending=False).exclude(
        pk__in=answers.filter(voided=False).values("call")
    )
    ended_without = [state.call for state in call_states(missed) if state.is_pending]
    Part.objects.filter(call__in=ended_without, character=character_id).delete()
    for state in call_states(calls.filter(pending=True)):
        if not state.is_pending:
            settle_call(state)
            if state.call.audience == Audience.EVERYONE:
                redraw_call(state)


def redraw_call(state: CallState) -> None:
    """Redraw the boards that show this call."""
    call = state.call
    players = [] if call.secret else [each.player_id for each in (*state.rollers, *state.helpers)]
    shared = call.audience == Audience.EVERYONE and any(not each.is_npc for each in state.rollers)
    nudge(call.campaign_id, "board", None if shared else [player for player in players if player])


def _redraw_prompt(state: CallState, answer: Entry) -> None:
    """Tell only the roller and the helpers, since the others must not learn that someone has answered."""
    involved = [each for each in state.rollers if each.pk == answer.character_id] + state.helpers
    nudge(state.call.campaign_id, "board", [] if state.call.secret else [each.player_id for each in involved])
