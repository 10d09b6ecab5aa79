"""Looks up the challenges and entries that a member may know of. Anything else is a 404."""

from django.shortcuts import get_object_or_404

from rolls.log.visibility import Viewer, visible
from rolls.models import Challenge, Entry, Kind


def known_challenge(viewer: Viewer, challenge_id: str) -> Challenge:
    return get_object_or_404(Challenge, campaign_id=viewer.campaign_id, pk=challenge_id)


def known_entry(viewer: Viewer, entry_id: str) -> Entry:
    return get_object_or_404(visible(viewer).select_related("character"), pk=entry_id)


def may_edit_note(viewer: Viewer, entry: Entry) -> bool:
    return entry.kind == Kind.NOTE and (viewer.is_gm or entry.author_id == viewer.member_id)
