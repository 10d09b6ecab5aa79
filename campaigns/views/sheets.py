from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from ..access import controlled_character, for_gm, for_members, sheet_lock
from ..forms.sheets import SheetForm
from ..http import get_or_post, posted
from ..models import Character, Member
from ..services import characters
from .pages import form_page


@get_or_post
@for_members
def sheet(request: HttpRequest, member: Member, character_id: str) -> HttpResponse:
    character = controlled_character(member, character_id)
    lock = sheet_lock(member)
    if lock and request.method == "POST":
        raise PermissionDenied(lock)
    form = SheetForm(posted(request), member, character)

    def act() -> HttpResponse:
        characters.edit_sheet(by=member, character=character, edits=form.edits)
        return _onward(request, member, form)

    weapons = character.weapons.select_related("skill")
    return form_page(
        request, "sheet", form, act, member=member, character=character, lock=lock, weapons=weapons
    )


@get_or_post
@for_members
def new_character(request: HttpRequest, member: Member) -> HttpResponse:
    if reason := characters.why_no_more(member):
        messages.error(request, reason)
        return redirect("characters", member.campaign_id)
    return _new(request, member, is_npc=False)


@get_or_post
@for_gm
def new_npc(request: HttpRequest, member: Member) -> HttpResponse:
    return _new(request, member, is_npc=True)


def _new(request: HttpRequest, member: Member, *, is_npc: bool) -> HttpResponse:
    form = SheetForm(posted(request), member, Character(is_npc=is_npc))

    def act() -> HttpResponse:
        characters.create_character(by=member, values=form.values, is_npc=is_npc)
        return _onward(request, member, form)

    return form_page(request, "new_character", form, act, member=member, is_npc=is_npc)


def _onward(request: HttpRequest, member: Member, form: SheetForm) -> HttpResponse:
    if not member.is_gm:
        return redirect(member.campaign)
    messages.success(request, f"{form.cleaned_data['name']} is saved.")
    return redirect("characters", member.campaign_id)
