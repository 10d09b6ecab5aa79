"""Hands out the calls, challenges and entries that a member may know of. Anything else is a 404."""

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.shortcuts import get_object_or_404

from rolls.log.visibility import Viewer, visible
from rolls.models import Audience, Call, Challenge, Entry, Kind, Part


def known_calls(viewer: Viewer) -> QuerySet[Call]:
    calls = Call.objects.filter(campaign_id=viewer.campaign_id)
    if viewer.is_gm:
        return calls
    parts = Part.objects.filter(call=OuterRef("pk"), character__is_npc=False).exclude(role=Part.Role.SHARER)
    public = Q(audience=Audience.EVERYONE) & Exists(parts)
    return calls.filter(public | Exists(parts.filter(character__player=viewer.member_id)), secret=False)


def known_challenges(viewer: Viewer) -> QuerySet[Challenge]:
    challenges = Challenge.objects.filter(campaign_id=viewer.campaign_id)
    return challenges if viewer.is_gm else challenges.exclude(state=Challenge.State.DRAFT)


def known_call(viewer: Viewer, call_id: str) -> Call:
    return get_object_or_404(known_calls(viewer), pk=call_id)


def known_challenge(viewer: Viewer, challenge_id: str) -> Challenge:
    return get_object_or_404(known_challenges(viewer), pk=challenge_id)


def known_entry(viewer: Viewer, entry_id: str) -> Entry:
    return get_object_or_404(visible(viewer).select_related("character", "call"), pk=entry_id)


def may_edit_note(viewer: Viewer, entry: Entry) -> bool:
    return entry.kind == Kind.NOTE and (viewer.is_gm or entry.author_id == viewer.member_id)
