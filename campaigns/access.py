"""Hands out authorised objects. Outsiders get 404, members in the wrong role 403."""

from collections.abc import Sequence
from functools import partial, wraps
from typing import Any

from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, render
from django_htmx.http import HttpResponseClientRefresh

from campaigns.support.compiled import compiled
from campaigns.support.http import View, from_htmx, toast, user_of
from campaigns.support.receipts import answer_once
from campaigns.support.refusal import ARCHIVED
from campaigns.support.workload import SEATED
from campaigns.support.writing import writing

from .models import Campaign, Character, Member


class _NoSeat(Http404):
    pass


def for_members(view: View, *, gm: bool = False, when_archived: bool = False, holding: bool = False) -> View:
    """Replace the URL's `campaign_id` with the caller's `Member`, whose `campaign` is loaded.

    With `holding`, a POST runs wholly inside `writing`, so the rows that the view reads can't change.
    """

    def admit(request: HttpRequest, campaign_id: str) -> Member:
        member = next(iter(_seats(campaign_id, [user_of(request).pk])), None)
        if member is None:
            raise _NoSeat
        request.META[SEATED] = True
        if gm and not member.is_gm:
            raise PermissionDenied("Only the GM can do that.")
        if request.method == "POST" and member.campaign.archived and not when_archived:
            raise PermissionDenied(ARCHIVED)
        return member

    def answer(request: HttpRequest, member: Member, **kwargs: Any) -> HttpResponseBase:
        return answer_once(request, member, partial(view, request, member, **kwargs))

    @wraps(view)
    def guarded(request: HttpRequest, campaign_id: str, **kwargs: Any) -> HttpResponseBase:
        if not request.user.is_authenticated:
            if from_htmx(request):
                return HttpResponseClientRefresh()
            return redirect_to_login(request.get_full_path())
        try:
            member = admit(request, campaign_id)
            if not (holding and request.method == "POST"):
                return answer(request, member, **kwargs)
            with writing(member.campaign):
                return answer(request, admit(request, campaign_id), **kwargs)
        except _NoSeat:
            return _explain_lost_seat(request, campaign_id)

    return guarded


def _explain_lost_seat(request: HttpRequest, campaign_id: str) -> HttpResponse:
    """Tell someone who had a seat why it is gone. Anyone else gets a 404, as for no campaign."""
    lost = user_of(request).lost_seats.filter(campaign_id=campaign_id).first()
    if lost is None:
        raise Http404
    if from_htmx(request):
        return toast(f"{lost.get_reason_display()}.", 404)
    return render(request, "campaigns/seats/lost_seat.html", {"lost": lost}, status=404)


def for_gm(view: View) -> View:
    return for_members(view, gm=True)


def for_gm_always(view: View) -> View:
    """Admit a GM to an archived campaign too, where they must still be able to shut someone out."""
    return for_members(view, gm=True, when_archived=True)


# For views that save: nothing that a form was checked against can be deleted before it is saved.
members_change = partial(for_members, holding=True)
gm_changes = partial(for_members, gm=True, holding=True)


def _for_accounts(flag: str, refusal: str, view: View) -> View:
    @wraps(view)
    def guarded(request: HttpRequest, **kwargs: Any) -> HttpResponseBase:
        if not getattr(request.user, flag):
            raise PermissionDenied(refusal)
        return view(request, **kwargs)

    return login_required(guarded)


for_hosts = partial(_for_accounts, "can_host", "Ask this server's owner for an invite to run campaigns.")
for_owner = partial(_for_accounts, "is_owner", "Only this server's owner can do that.")


def known_characters(member: Member) -> QuerySet[Character]:
    """Return the characters that a member may know of: a player never learns of an NPC."""
    characters = _without_prose().filter(campaign_id=member.campaign_id)
    return characters if member.is_gm else characters.filter(is_npc=False)


def lasting_characters(member: Member) -> QuerySet[Character]:
    """Return the known characters, less the copies of NPCs that a fight has made."""
    return known_characters(member).filter(is_copy=False)


def controls(member: Member, character: Character) -> bool:
    return member.is_gm or character.player_id == member.pk


def controlled_character(member: Member, character_id: str) -> Character:
    for own in () if member.is_gm else _played_by([member.pk]):
        if own.pk == character_id:
            return own
    character = get_object_or_404(known_characters(member), pk=character_id)
    if not controls(member, character):
        raise PermissionDenied(f"{character.name} is not your character.")
    return character


def playable_characters(members: Sequence[Member]) -> dict[str, list[Character]]:
    """List the characters that each member can roll for. A GM can roll for all that are not retired."""
    playable = {gm.pk: cast_of(gm.campaign_id) for gm in members if gm.is_gm}
    players: dict[str, list[Character]] = {member.pk: [] for member in members if not member.is_gm}
    for character in _played_by(list(players)):
        if character.player_id and not character.retired:
            players[character.player_id].append(character)
    return playable | players


def still_seated(campaign_id: str, users: dict[str, int]) -> dict[str, Member]:
    """Given user ids by member id, return the members who still belong to those users and have a seat."""
    seats = _seats(campaign_id, list(users.values()))
    return {member.pk: member for member in seats if users.get(member.pk) == member.user_id}


def sheet_lock(member: Member) -> str:
    """Say why the member cannot change sheets just now, or nothing when they can."""
    if member.campaign.archived:
        return "This campaign is archived, so its sheets cannot be changed."
    if member.campaign.sheets_locked and not member.is_gm:
        return "The GM has locked the character sheets."
    return ""


def _without_prose() -> QuerySet[Character]:
    return Character.objects.defer(*Character.prose_fields())


@compiled
def _seats(campaign_id: str, user_ids: list[int]) -> QuerySet[Member]:
    seats = Member.objects.filter(campaign_id=campaign_id, user__in=user_ids, removed=False)
    return seats.select_related("campaign")


@compiled
def cast_of(campaign_id: str) -> QuerySet[Character]:
    """List the characters that are not retired. NPCs are among them, so this is not for a player's eyes."""
    return _without_prose().filter(campaign_id=campaign_id, retired=False)


def party_of(campaign: Campaign) -> QuerySet[Character]:
    """List the party members that are not retired, even those who are away or dead."""
    return campaign.characters.filter(is_npc=False, retired=False).defer(*Character.prose_fields())


@compiled
def _played_by(member_ids: list[str]) -> QuerySet[Character]:
    return _without_prose().filter(player__in=member_ids, is_npc=False)
