"""After a roll is made or changed, work out again whatever it feeds."""

from ..live import nudge
from ..log import announce
from ..models import ROLL_KINDS, Audience, Call, Challenge, Entry, Kind
from ..record import Record
from ..rules.contests import contest_winner, notices
from ..rules.values import FAILURES, Outcome, Result
from ..scene import Scene
from ..state.calls import CallState, call_state, call_states
from ..state.challenges import challenge_state
from ..wording import counted, listed


def settle(scene: Scene, entry: Entry, *, prompt_changed: bool = True) -> None:
    """`prompt_changed`: the roll was made or voided, so its roller's prompt has gone or come back."""
    if entry.call_id:
        state = call_state(entry.call_id)
        settle_call(state)
        if state.call.audience != Audience.EVERYONE and prompt_changed:
            _redraw_prompt(state, entry)
        if state.is_opposed and _standing_news(Kind.CONTEST, call=state.call):
            post_outcome(scene, state)
    if entry.challenge_id:
        settle_challenge(scene, entry.challenge_id)


def settle_call(state: CallState) -> None:
    call = state.call
    if call.pending != state.is_pending:
        call.pending = state.is_pending
        call.save(update_fields=["pending"])


def settle_cast(campaign_id: str, character_id: str) -> None:
    """A call waits for nobody who has left, and again for someone who is back."""
    calls = Call.objects.filter(campaign=campaign_id, closed=False)
    answers = Entry.objects.filter(character=character_id, call__isnull=False, kind__in=ROLL_KINDS)
    unanswered = calls.filter(parts__character=character_id, pending=False).exclude(
        pk__in=answers.filter(voided=False).values("call")
    )
    for state in call_states([*calls.filter(pending=True), *unanswered]):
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


def settle_challenge(scene: Scene, challenge_id: str) -> None:
    state = challenge_state(challenge_id)
    challenge, standing = state.challenge, state.standing
    if challenge.state in (Challenge.State.DRAFT, Challenge.State.CLOSED, standing.state):
        return
    challenge.state = standing.state
    challenge.save(update_fields=["state"])
    earlier = _strike_out(_standing_news(Kind.CHALLENGE, challenge=challenge, outcome__in=["won", "lost"]))
    if standing.state == "pending":
        what, text, outcome = f"Challenge open again: {challenge.name}", "", ""
    else:
        what, outcome = f"Challenge {standing.state}: {challenge.name}", standing.state
        text = f"After {counted(standing.counted, 'attempt')}, with {counted(standing.failures, 'failure')}."
    announce(
        scene.member, Kind.CHALLENGE, what, text=text, outcome=outcome, challenge=challenge, redraws=earlier
    )
    nudge(challenge.campaign_id, "board")


def post_outcome(scene: Scene, state: CallState) -> None:
    """Put a contest's outcome in the log, in place of an earlier one that no longer holds."""
    call = state.call
    what, lines = _contest(state) if call.mode == Call.Mode.CONTEST else _sneak(state)
    what = f"{state.title(scene)}: {what}"
    text = "\n".join(filter(None, [call.reason, *lines]))
    earlier = _standing_news(Kind.CONTEST, call=call)
    if earlier is None or (earlier.what, earlier.text) != (what, text):
        announce(scene.member, Kind.CONTEST, what, text=text, call=call, redraws=_strike_out(earlier))


def _results(state: CallState, *, observing: bool) -> list[tuple[Entry, Result]]:
    """From the rolls alone, so that retiring or deleting someone who has rolled changes no outcome."""
    rolls = ((entry, Record.load(entry.record)) for entry in state.answers)
    return [(entry, record.result) for entry, record in rolls if record.observing == observing]


def _contest(state: CallState) -> tuple[str, list[str]]:
    entrants = sorted(_results(state, observing=False), key=lambda each: -each[1].total)
    winner = contest_winner([result for _, result in entrants], state.call.target)
    lines = [
        f"{entry.who}: out, {Outcome(result.outcome).label.lower()}"
        if result.outcome and result.outcome in FAILURES
        else f"{entry.who}: {result.total}"
        for entry, result in entrants
    ]
    return "a draw" if winner is None else f"{entrants[winner][0].who} wins", lines


def _sneak(state: CallState) -> tuple[str, list[str]]:
    observers = _results(state, observing=True)
    noticed_by = [
        (actor, [observer.who for observer, seen in observers if notices(seen, result)])
        for actor, result in _results(state, observing=False)
    ]
    # An NPC whom nobody noticed stays unnamed.
    lines = [
        f"{actor.who} is noticed by {listed(names)}." if names else f"{actor.who} goes unnoticed."
        for actor, names in noticed_by
        if names or actor.audience == Audience.EVERYONE
    ]
    return "noticed!" if any(names for _, names in noticed_by) else "nothing noticed", lines


def _standing_news(kind: Kind, **about: object) -> Entry | None:
    return next((entry for entry in Entry.objects.filter(voided=False, **about) if entry.kind == kind), None)


def _strike_out(entry: Entry | None) -> Entry | None:
    if entry:
        entry.voided = True
        entry.save(update_fields=["voided"])
    return entry
