"""Hands out authorised objects. Outsiders get 404, members in the wrong role 403."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import get_object_or_404
from django_htmx.http import HttpResponseClientRefresh

from .models import Character, Member

View = Callable[..., HttpResponseBase]


def for_members(view: View, *, gm: bool = False, when_archived: bool = False) -> View:
    """Replace the URL's `campaign_id` with the caller's `Member`, whose `campaign` is loaded."""

    @wraps(view)
    def guarded(request: HttpRequest, campaign_id: str, **kwargs: Any) -> HttpResponseBase:
        if not request.user.is_authenticated:
            if "HX-Request" in request.headers:
                return HttpResponseClientRefresh()
            return redirect_to_login(request.get_full_path())
        member = get_object_or_404(
            Member.objects.select_related("campaign"),
            campaign_id=campaign_id,
            user_id=request.user.pk,
            removed=False,
        )
        if gm and not member.is_gm:
            raise PermissionDenied("Only the GM can do that.")
        if request.method == "POST" and member.campaign.archived and not when_archived:
            raise PermissionDenied("This campaign is archived. The GM can bring it back in its settings.")
        return view(request, member, **kwargs)

    return guarded


def for_gm(view: View, *, when_archived: bool = False) -> View:
    return for_members(view, gm=True, when_archived=when_archived)


def known_characters(member: Member) -> QuerySet[Character]:
    """The characters that a member may know of: a player never learns of an NPC."""
    characters = Character.objects.filter(campaign_id=member.campaign_id)
    return characters if member.is_gm else characters.filter(is_npc=False)


def controls(member: Member, character: Character) -> bool:
    return member.is_gm or character.player_id == member.pk


def controlled_character(member: Member, character_id: str) -> Character:
    character = get_object_or_404(known_characters(member), pk=character_id)
    if not controls(member, character):
        raise PermissionDenied(f"{character.name} is not your character.")
    return character


def sheet_lock(member: Member) -> str:
    """Why the member cannot change sheets just now; empty when they can."""
    if member.campaign.archived:
        return "This campaign is archived, so its sheets cannot be changed."
    if member.campaign.sheets_locked and not member.is_gm:
        return "The GM has locked the character sheets."
    return ""
