"""Loads calls, each into the state class of its kind."""

from collections import defaultdict
from collections.abc import Iterable
from typing import TypeVar

from django.db.models import QuerySet
from django.http import Http404

from campaigns.models import Character
from campaigns.support.compiled import compiled
from rolls.log.visibility import Viewer
from rolls.models import ROLL_KINDS, Alternative, Call, Challenge, Entry, Part
from rolls.rules.values import IllegalMove

from .kinds import kind_of
from .state import CallState

State = TypeVar("State", bound=CallState)


def call_states(found: Iterable[Call]) -> list[CallState]:
    calls = list(found)
    if not calls:
        return []
    ids = [call.pk for call in calls]
    parts, rolls = defaultdict(list), defaultdict(list)
    for part in _parts(ids):
        parts[part.call_id].append(part)
    for entry in _rolls(ids):
        rolls[entry.call_id].append(entry)
    alternatives = _alternatives(calls)
    return [
        kind_of(call.mode).state(call, parts[call.pk], rolls[call.pk], alternatives[call.pk])
        for call in calls
    ]


def _alternatives(calls: list[Call]) -> dict[str, list[Alternative]]:
    found = defaultdict(list)
    if offering := [call for call in calls if call.offers_choice]:
        for each in Alternative.objects.filter(call__in=offering):
            found[each.call_id].append(each)
    return found


def call_state(call_id: str) -> CallState:
    for state in call_states(_call(call_id)):
        return state
    raise IllegalMove("This call is no longer there.")


def known_call(viewer: Viewer, call_id: str) -> CallState:
    """Read a call that the viewer may know of. Any other is a 404."""
    for state in call_states(_call(call_id)):
        if state.is_known_to(viewer):
            return state
    raise Http404


def pending_calls(campaign_id: str, call_id: str = "") -> list[CallState]:
    """Read the campaign's pending calls, newest first, or only the one with this id if it is pending."""
    calls = _call(call_id) if call_id else Call.objects.filter(pending=True, campaign=campaign_id)
    return [state for state in call_states(each for each in calls if _is_pending(each)) if state.is_pending]


def _is_pending(call: Call) -> bool:
    return call.pending and (call.challenge is None or call.challenge.state == Challenge.State.PENDING)


def call_state_as(expected: type[State], call_id: str) -> State:
    """Read a call for a move that only some kinds have. Raises `IllegalMove` for another kind."""
    state = call_state(call_id)
    if not isinstance(state, expected):
        raise IllegalMove("That can't be done with this kind of call.")
    return state


def _call(call_id: str) -> QuerySet[Call]:
    return Call.objects.filter(pk=call_id).order_by()


@compiled
def _parts(call_ids: list[str]) -> QuerySet[Part]:
    parts = Part.objects.filter(call__in=call_ids).select_related("character")
    return parts.defer(*Character.prose_fields("character"))


@compiled
def _rolls(call_ids: list[str]) -> QuerySet[Entry]:
    return Entry.objects.filter(call__in=call_ids, kind__in=ROLL_KINDS).order_by("number")
