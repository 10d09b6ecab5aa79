"""After a roll is made or changed, work out again whatever it feeds."""

from rolls.challenges.state import challenge_state
from rolls.log.entries import post_news, standing_news, strike_out
from rolls.log.live import nudge
from rolls.models import ROLL_KINDS, Audience, Call, Challenge, Entry, Kind, Part
from rolls.play.visit import Visit
from rolls.wording import counted

from .outcomes import post_outcome, posted_outcome, withdraw_outcome
from .state import CallState, call_state, call_states


def settle(visit: Visit, entry: Entry, *, prompt_changed: bool = True) -> None:
    """For a roll that was just made, changed or voided.

    `prompt_changed`: it was made or voided, so its roller's prompt has gone or come back.
    """
    if entry.call_id:
        state = call_state(entry.call_id)
        if state.is_opposed and posted_outcome(state.call):
            _settle_outcome(visit, state, entry)
        settle_call(state)
        if state.call.audience != Audience.EVERYONE and prompt_changed:
            _redraw_prompt(state, entry)
    if entry.challenge_id:
        settle_challenge(visit, entry.challenge_id)


def _settle_outcome(visit: Visit, state: CallState, changed: Entry) -> None:
    if changed.voided:
        withdraw_outcome(visit, state)
        redraw_call(state)
    else:
        post_outcome(visit, state)


def settle_call(state: CallState) -> None:
    call = state.call
    if call.pending != state.is_pending:
        call.pending = state.is_pending
        call.save(update_fields=["pending"])


def settle_cast(campaign_id: str, character_id: str) -> None:
    """A call waits for nobody who has left. Someone who is back is asked only by those still pending."""
    calls = Call.objects.filter(campaign=campaign_id, closed=False)
    answers = Entry.objects.filter(character=character_id, call__isnull=False, kind__in=ROLL_KINDS)
    missed = calls.filter(parts__character=character_id, pending=False).exclude(
        pk__in=answers.filter(voided=False).values("call")
    )
    ended_without = [state.call for state in call_states(list(missed)) if state.is_pending]
    Part.objects.filter(call__in=ended_without, character=character_id).delete()
    for state in call_states(list(calls.filter(pending=True))):
        settle_call(state)


def _redraw_prompt(state: CallState, answer: Entry) -> None:
    """The others who were asked must not learn that someone has answered."""
    involved = [each for each in state.rollers if each.pk == answer.character_id] + state.helpers
    nudge(state.call.campaign_id, "board", [] if state.call.secret else [each.player_id for each in involved])


def redraw_call(state: CallState) -> None:
    """Redraw the boards that show this call."""
    call = state.call
    players = [] if call.secret else [each.player_id for each in (*state.rollers, *state.helpers)]
    shared = call.audience == Audience.EVERYONE and any(not each.is_npc for each in state.rollers)
    nudge(call.campaign_id, "board", None if shared else [player for player in players if player])


def settle_challenge(visit: Visit, challenge_id: str) -> None:
    state = challenge_state(challenge_id)
    challenge, standing = state.challenge, state.standing
    if challenge.state in (Challenge.State.DRAFT, Challenge.State.CLOSED, standing.state):
        return
    challenge.state = standing.state
    challenge.save(update_fields=["state"])
    earlier = strike_out(standing_news(Kind.CHALLENGE, challenge=challenge, outcome__in=["won", "lost"]))
    if standing.state == "pending":
        what, text, outcome = f"Challenge open again: {challenge.name}", "", ""
    else:
        what, outcome = f"Challenge {standing.state}: {challenge.name}", standing.state
        text = f"After {counted(standing.counted, 'attempt')}, with {counted(standing.failures, 'failure')}."
    post_news(
        visit.member, Kind.CHALLENGE, what, text=text, outcome=outcome, challenge=challenge, redraws=earlier
    )
    settle_feeders(challenge)
    nudge(challenge.campaign_id, "board")


def settle_feeders(challenge: Challenge) -> None:
    """A call that counts toward a challenge is pending only while the challenge is."""
    for state in call_states(list(Call.objects.filter(challenge=challenge, closed=False))):
        settle_call(state)
