"""The filters that history and statistics share, with the choices that one member may be offered."""

from collections.abc import Iterable
from typing import Any

from django.db.models import QuerySet
from django.http import QueryDict
from django_filters import ChoiceFilter

from campaigns.access import lasting_characters
from campaigns.models import Member
from campaigns.support.layout import QuickSelect
from rolls.models import PlaySession

# Older sessions are reached from the list of sessions.
RECENT_SESSIONS = 25
Choices = list[tuple[str, str]]


def one_of(
    label: str, everything: str, choices: Iterable[tuple[str, str]] = (), **kwargs: Any
) -> ChoiceFilter:
    """Make a filter of choices. Any other value gets one refusal, which tells nobody what exists."""
    return ChoiceFilter(
        label=label,
        empty_label=everything,
        choices=list(choices),
        widget=QuickSelect,
        error_messages={"invalid_choice": f"There is no such {label.lower()} here. Pick one from the list."},
        **kwargs,
    )


def with_current_session(member: Member, query: QueryDict) -> QueryDict:
    """Return the query, with a merged session's id replaced by the id of the session that has its entries."""
    query = query.copy()
    if chosen := query.get("session"):
        query["session"] = current_session_id(member, chosen)
    return query


def current_session_id(member: Member, session_id: str) -> str:
    """Return the id of the session that this session was merged into, or else the given id."""
    merged = member.campaign.former_sessions.filter(pk=session_id).values_list("merged_into", flat=True)
    return merged.first() or session_id


def session_choices(member: Member, chosen: str) -> Choices:
    sessions: QuerySet[PlaySession] = PlaySession.objects.filter(campaign_id=member.campaign_id)
    offered = dict.fromkeys([*sessions[:RECENT_SESSIONS], *(sessions.filter(pk=chosen) if chosen else [])])
    return [(session.pk, str(session)) for session in offered]


def character_choices(member: Member) -> Choices:
    characters = lasting_characters(member).order_by("retired", "is_npc", "name")
    return [
        (pk, f"{name} (retired)" if retired else name)
        for pk, name, retired in characters.values_list("pk", "name", "retired")
    ]
