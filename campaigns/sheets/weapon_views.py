"""Weapons are edited in a dialog over the sheet, so that unsaved changes to the sheet stay."""

from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST
from django_htmx.http import reswap, retarget, trigger_client_event

from campaigns.access import controlled_character, members_change, sheet_lock
from campaigns.models import Character, Member, Weapon
from campaigns.support.form_keys import id_to_make
from campaigns.support.http import get_or_post, posted
from campaigns.support.pages import run_form
from campaigns.support.refusal import Refusal
from campaigns.support.workload import slow

from . import weapon_services
from .weapon_form import WeaponForm


@get_or_post
@members_change
def edit_weapon(request: HttpRequest, member: Member, character_id: str, weapon_id: str = "") -> HttpResponse:
    character = _editable_character(member, character_id)
    weapon = get_object_or_404(character.weapons, pk=weapon_id) if weapon_id else Weapon()
    form = WeaponForm(posted(request), member, weapon)

    def act() -> HttpResponse:
        if weapon_id:
            weapon_services.edit_weapon(by=member, weapon=weapon, edits=form.edits)
        else:
            weapon_services.add_weapon(
                by=member, character=character, pk=id_to_make(request), values=form.values
            )
        return _redrawn(request, member, character)

    context = {"weapon_id": weapon_id, "weapon_name": weapon.name, **_listing(member, character)}
    return run_form(request, "campaigns/sheets/_weapon_form.html", form, act, **context)


@slow
@require_POST
@members_change
def delete_weapon(request: HttpRequest, member: Member, character_id: str, weapon_id: str) -> HttpResponse:
    character = _editable_character(member, character_id)
    try:
        weapon_services.delete_weapon(by=member, weapon=get_object_or_404(character.weapons, pk=weapon_id))
    except Refusal as refusal:
        raise PermissionDenied(str(refusal)) from refusal
    return _redrawn(request, member, character)


def _editable_character(member: Member, character_id: str) -> Character:
    if not member.campaign.starter.has.weapons:
        raise Http404
    character = controlled_character(member, character_id)
    if lock := sheet_lock(member):
        raise PermissionDenied(lock)
    return character


def _listing(member: Member, character: Character) -> dict[str, Any]:
    return {"member": member, "character": character, "weapons": character.weapons.select_related("skill")}


def _redrawn(request: HttpRequest, member: Member, character: Character) -> HttpResponse:
    response = render(request, "campaigns/sheets/_weapons.html", _listing(member, character))
    return trigger_client_event(reswap(retarget(response, "#weapons"), "outerHTML"), "done")
