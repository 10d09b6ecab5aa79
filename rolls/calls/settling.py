"""After a roll is made or changed, or someone leaves, work out again where the calls stand."""

from dataclasses import replace

from campaigns.models import Character
from rolls.challenges.settling import settle_challenge
from rolls.log.live import nudge, topics
from rolls.models import ROLL_KINDS, Audience, Call, Entry, Part
from rolls.play.visit import Visit

from .clues import follow_clues
from .loading import call_state, call_states
from .state import CallState


def settle(visit: Visit, roll: Entry, *, prompt_changed: bool = True) -> None:
    """Update the call and the challenge that a roll counts toward.

    `prompt_changed` means that the roll was just made or voided, so its roller's prompt has gone or come
    back.
    """
    if roll.call_id:
        state = call_state(roll.call_id)
        state.after_change(visit, roll)
        settle_call(state)
        if state.call.audience != Audience.EVERYONE and prompt_changed:
            _redraw_prompts(state, [roll], topics.BOARD)
    if roll.challenge_id:
        settle_challenge(visit, roll.challenge_id)


def settle_answers(visit: Visit, before: CallState, answers: list[Entry]) -> None:
    """Update a call after these new answers, and redraw no more than they changed."""
    state = replace(before, rolls=[*before.rolls, *answers])
    call = state.call
    state.after_change(visit, answers[-1])
    settle_call(state)
    if len(answers) == 1 and _changes_one_prompt(before, state):
        roller = answers[0].character
        assert roller
        nudge(call.campaign_id, topics.answer(call.pk, roller.pk), [] if call.secret else [roller.player_id])
        return
    # In the other kinds of call, an answer can end offers and change other characters' prompts.
    topic = topics.call(call.pk) if state.answers_stand_alone else topics.BOARD
    if any(each.audience == Audience.EVERYONE for each in answers):
        nudge(call.campaign_id, topic)
    else:
        _redraw_prompts(state, answers, topic)
    if not call.pending:
        nudge(call.campaign_id, topics.RECENT, [])


def _changes_one_prompt(before: CallState, after: CallState) -> bool:
    # The GM's panel also has a button for the waiting NPCs, one for the waiting players, and a crowd's count.
    sorts = [({each.is_npc for each in state.waiting}, bool(state.crowd_to_go)) for state in (before, after)]
    return (
        after.answers_stand_alone
        and not (after.helpers or before.absent or after.absent)
        and sorts[0] == sorts[1]
    )


def settle_call(state: CallState) -> None:
    call = state.call
    if state.absent and (state.is_over or call.closed):
        state = state.without_the_absent()
    if call.pending != state.is_pending:
        call.pending = state.is_pending
        call.save(update_fields=["pending"])
    state.after_settling()
    follow_clues(state)


def close_call(state: CallState) -> None:
    state.call.closed, state.call.pending = True, False
    state.call.save(update_fields=["closed", "pending"])
    redraw_call(state)


def settle_cast(campaign_id: str, character_id: str) -> None:
    """End the calls that wait only for a character who has left.

    Those calls stay ended if the character returns.
    """
    answers = Entry.objects.filter(character=character_id, call__isnull=False, kind__in=ROLL_KINDS)
    # A filter on the campaign would have the database read all of its calls, not just the character's.
    missed = Call.objects.filter(parts__character=character_id, closed=False, pending=False).exclude(
        pk__in=answers.filter(voided=False).values("call")
    )
    ended_without = [state.call for state in call_states(missed) if state.is_pending]
    Part.objects.filter(call__in=ended_without, character=character_id).delete()
    for state in settle_attendance(campaign_id):
        if state.call.audience == Audience.EVERYONE:
            redraw_call(state)


def settle_attendance(campaign_id: str, fallen: Character | None = None) -> list[CallState]:
    """End the calls that wait only for characters who are unavailable or gone, and return those calls.

    With `fallen`, only the calls that ask that character are looked at. The blow may have come from an
    answer to another call, which is still being settled.
    """
    pending = call_states(Call.objects.filter(campaign=campaign_id, pending=True))
    asking = [state for state in pending if fallen is None or fallen in state.may_roll]
    for state in asking:
        # A save against one spell may have felled its roller, and so settled the other calls already.
        call_state(state.call.pk).after_attendance()
    ended = [state for state in call_states(each.call for each in asking) if state.is_over]
    for state in ended:
        settle_call(state)
        call_state(state.call.pk).after_cancelling()
    return ended


def redraw_call(state: CallState, topic: str = topics.BOARD) -> None:
    """Redraw the boards that show this call."""
    call = state.call
    players = [] if call.secret else [each.player_id for each in (*state.rollers, *state.helpers)]
    shared = call.audience == Audience.EVERYONE and any(not each.is_npc for each in state.rollers)
    nudge(call.campaign_id, topic, None if shared else players)


def _redraw_prompts(state: CallState, answers: list[Entry], topic: str) -> None:
    """Redraw only the rollers' and the helpers' boards, since others must not learn that someone has
    answered.
    """
    rolled = {answer.character_id for answer in answers}
    involved = [each for each in state.rollers if each.pk in rolled] + state.helpers
    nudge(state.call.campaign_id, topic, [] if state.call.secret else [each.player_id for each in involved])
