"""The dialog of a saved character's weapon."""

from functools import partial

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaigns.access import members_change
from campaigns.models import Character, Member, Weapon
from campaigns.support.form_keys import id_to_make
from campaigns.support.http import get_or_post, posted
from campaigns.support.workload import slow
from campaigns.support.writing import writing

from . import items, weapon_services
from .items import WEAPONS
from .typed_total import TypedTotal
from .weapon_form import WeaponForm


@get_or_post
@members_change
def edit_weapon(request: HttpRequest, member: Member, character_id: str, weapon_id: str = "") -> HttpResponse:
    character = _editable_character(member, character_id)
    weapon = get_object_or_404(character.weapons, pk=weapon_id) if weapon_id else Weapon()
    form = WeaponForm(posted(request), member, weapon)
    weapons = partial(items.saved_list, WEAPONS, member, character)

    def act() -> HttpResponse:
        typed, skill = TypedTotal(request.POST), form.catalog.skills.get(form.values["skill_id"])
        with writing(member.campaign):
            if weapon_id:
                weapon_services.edit_weapon(by=member, weapon=weapon, edits=form.edits)
            else:
                weapon_services.add_weapon(
                    by=member, character=character, pk=id_to_make(request), values=form.values
                )
            if skill and member.campaign.starter.has.printed_totals and typed.is_valid():
                typed.save(member, character, skill)
                character.refresh_from_db()
        return items.redrawn(request, weapons())

    delete_url = weapon_id and reverse("delete_weapon", args=[member.campaign_id, character_id, weapon_id])
    return items.run_dialog(
        request,
        WEAPONS,
        form,
        act,
        owner=character,
        item_name=weapon.name,
        delete_url=delete_url,
        current_items=weapons,
    )


@slow
@require_POST
@members_change
def delete_weapon(request: HttpRequest, member: Member, character_id: str, weapon_id: str) -> HttpResponse:
    character = _editable_character(member, character_id)
    # A retry finds no weapon, and gets the same list.
    if weapon := character.weapons.filter(pk=weapon_id).first():
        items.run_deletion(partial(weapon_services.delete_weapon, by=member, weapon=weapon))
    return items.redrawn(request, items.saved_list(WEAPONS, member, character))


def _editable_character(member: Member, character_id: str) -> Character:
    if WEAPONS not in items.kinds_of(member):
        raise Http404
    return items.editable_character(member, character_id)
