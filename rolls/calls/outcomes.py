"""The outcome of a contest or sneak, as the log tells it."""

from rolls.log.entries import post_news, standing_news, strike_out
from rolls.log.record import Record
from rolls.models import Audience, Call, Entry, Kind
from rolls.play.visit import Visit
from rolls.rules.contests import contest_winner, notices
from rolls.rules.values import FAILURES, Result
from rolls.wording import listed

from .state import CallState

# A longer list of observers ends in a count.
MOST_NAMED = 12


def posted_outcome(call: Call) -> Entry | None:
    return standing_news(Kind.CONTEST, call=call)


def post_outcome(visit: Visit, state: CallState) -> None:
    """Put a contest's outcome in the log, in place of an earlier one that no longer holds."""
    call = state.call
    what, lines = _contest(visit, state) if call.mode == Call.Mode.CONTEST else _sneak(state)
    what = f"{state.title(visit)}: {what}"
    text = "\n".join(filter(None, [call.reason, *lines]))
    earlier = posted_outcome(call)
    if earlier is None or (earlier.what, earlier.text) != (what, text):
        post_news(visit.member, Kind.CONTEST, what, text=text, call=call, redraws=strike_out(earlier))


def withdraw_outcome(visit: Visit, state: CallState) -> None:
    """Strike the outcome out and open the call again, so that the GM reveals it anew."""
    call = state.call
    what, text = f"{state.title(visit)}: the outcome is withdrawn", "One of its rolls is to be made again."
    post_news(visit.member, Kind.TABLE, what, text=text, redraws=strike_out(posted_outcome(call)))
    call.closed = False
    call.save(update_fields=["closed"])


def _results(state: CallState, *, observing: bool) -> list[tuple[Entry, Result]]:
    """From the rolls alone, so that retiring or deleting someone who has rolled changes no outcome."""
    rolls = ((entry, Record.load(entry.record)) for entry in state.answers)
    return [(entry, record.result) for entry, record in rolls if record.observing == observing]


def _contest(visit: Visit, state: CallState) -> tuple[str, list[str]]:
    call = state.call
    entrants = sorted(_results(state, observing=False), key=lambda each: -each[1].total)
    winner = contest_winner([result for _, result in entrants], call.target)
    lines = [
        f"{entry.who}: out, {visit.ruleset.name_of(result.outcome).lower()}"
        if result.outcome and result.outcome in FAILURES
        else f"{entry.who}: {result.total}"
        for entry, result in entrants
    ]
    standing = [result.total for _, result in entrants if result.outcome not in FAILURES]
    if call.target is not None and standing and max(standing) < call.target:
        target = "the target" if call.hidden_target else f"the target of {call.target}"
        lines.append(f"Nobody reached {target}.")
    return "a draw" if winner is None else f"{entrants[winner][0].who} wins", lines


def _sneak(state: CallState) -> tuple[str, list[str]]:
    observers = _results(state, observing=True)
    noticed_by = [
        (actor, [observer.who for observer, seen in observers if notices(seen, result)])
        for actor, result in _results(state, observing=False)
    ]
    # An NPC whom nobody noticed stays unnamed.
    lines = [
        f"{actor.who} is noticed by {listed(names, MOST_NAMED)}." if names else f"{actor.who} goes unnoticed."
        for actor, names in noticed_by
        if names or actor.audience == Audience.EVERYONE
    ]
    return "noticed!" if any(names for _, names in noticed_by) else "nothing noticed", lines
