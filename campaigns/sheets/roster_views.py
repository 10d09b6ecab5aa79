"""The roster: listing, picking, retiring, copying and deleting characters."""

from functools import partial

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_GET, require_POST

from campaigns.access import (
    controlled_character,
    for_gm,
    for_members,
    gm_changes,
    known_characters,
    lasting_characters,
    members_change,
)
from campaigns.models import Member
from campaigns.support.form_keys import id_to_make
from campaigns.support.gone import if_gone_return_to
from campaigns.support.http import get_or_post
from campaigns.support.pages import attempt, deletion_page
from campaigns.support.refusal import Refusal
from campaigns.support.workload import slow

from . import services
from .choosing import give_back


@require_GET
@for_members
def characters(request: HttpRequest, member: Member) -> HttpResponse:
    known = lasting_characters(member).select_related("player")
    listed = known if member.is_gm else known.filter(player=member)
    context = {
        "member": member,
        "party": [row for row in listed if not row.retired and not row.is_npc],
        "npcs": [row for row in listed if not row.retired and row.is_npc],
        "retired": [row for row in listed if row.retired],
        "can_return": {row.pk for row in listed if row.retired and services.may_bring_back(member, row)},
        "no_more": services.why_no_more(member),
    }
    return render(request, "campaigns/sheets/characters.html", context)


@require_POST
@members_change
def claim_character(request: HttpRequest, member: Member, character_id: str) -> HttpResponse:
    try:
        services.claim_character(by=member, character_id=character_id)
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return redirect("choose_character", member.campaign_id)
    return redirect(member.campaign)


@require_POST
@members_change
def give_back_character(request: HttpRequest, member: Member, character_id: str) -> HttpResponse:
    # If nobody plays the character, or it is deleted, or the player has none left, then this is a retry.
    has_none = not (member.is_gm or member.characters.exists())
    if not has_none and known_characters(member).filter(pk=character_id, player__isnull=False).exists():
        character = controlled_character(member, character_id)
        attempt(request, f"You gave {character.name} back.", give_back, by=member, character=character)
    has_another = member.characters.filter(retired=False).exists()
    return redirect("characters" if has_another else "choose_character", member.campaign_id)


@require_POST
@members_change
def retire_character(request: HttpRequest, member: Member, character_id: str, retired: bool) -> HttpResponse:
    character = controlled_character(member, character_id)
    done = f"{character.name} is {'retired' if retired else 'back'}."
    attempt(request, done, services.retire_character, by=member, character=character, retired=retired)
    return redirect("characters", member.campaign_id)


@require_POST
@gm_changes
def duplicate_character(request: HttpRequest, member: Member, character_id: str) -> HttpResponse:
    character = controlled_character(member, character_id)
    done = f"Made a copy of {character.name}."
    attempt(
        request, done, services.duplicate_character, by=member, character=character, pk=id_to_make(request)
    )
    return redirect("characters", member.campaign_id)


@require_POST
@gm_changes
def recruit_npc(request: HttpRequest, member: Member, character_id: str) -> HttpResponse:
    character = controlled_character(member, character_id)
    done = f"{character.name} is in the party, free to pick. To hand them over, set Player on their sheet."
    attempt(request, done, services.recruit_npc, by=member, character=character, pk=id_to_make(request))
    return redirect("characters", member.campaign_id)


@slow
@get_or_post
@for_gm
@if_gone_return_to("characters")
def delete_character(request: HttpRequest, member: Member, character_id: str) -> HttpResponse:
    character = controlled_character(member, character_id)
    delete = partial(services.delete_character, by=member, character=character)
    return deletion_page(
        request, "campaigns/sheets/delete_character.html", member, character, delete, then="characters"
    )
