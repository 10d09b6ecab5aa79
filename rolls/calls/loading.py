"""Reading calls, each into the state of its kind."""

from collections import defaultdict
from collections.abc import Iterable
from typing import TypeVar

from django.db.models import QuerySet

from campaigns.compiled import compiled
from rolls.models import ROLL_KINDS, Call, Entry, Part
from rolls.rules.values import IllegalMove

from .kinds import kind_of
from .state import CallState

State = TypeVar("State", bound=CallState)


def call_states(found: Iterable[Call]) -> list[CallState]:
    calls = list(found)
    ids = [call.pk for call in calls]
    parts, rolls = defaultdict(list), defaultdict(list)
    for part in _parts(ids):
        parts[part.call_id].append(part)
    for entry in _rolls(ids):
        rolls[entry.call_id].append(entry)
    return [kind_of(call.mode).state(call, parts[call.pk], rolls[call.pk]) for call in calls]


def call_state(call_id: str) -> CallState:
    for state in call_states(_call(call_id)):
        return state
    raise IllegalMove("This call is no longer there.")


def call_state_as(expected: type[State], call_id: str) -> State:
    """Read a call for a move that only some kinds have."""
    state = call_state(call_id)
    if not isinstance(state, expected):
        raise IllegalMove("That can't be done with this kind of call.")
    return state


@compiled
def _call(call_id: str) -> QuerySet[Call]:
    return Call.objects.filter(pk=call_id)


@compiled
def _parts(call_ids: list[str]) -> QuerySet[Part]:
    return Part.objects.filter(call__in=call_ids, character__retired=False).select_related("character")


@compiled
def _rolls(call_ids: list[str]) -> QuerySet[Entry]:
    return Entry.objects.filter(call__in=call_ids, kind__in=ROLL_KINDS).order_by("number")
