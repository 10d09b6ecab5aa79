from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaigns.access import controlled_character, gm_changes, members_change, sheet_lock
from campaigns.models import Character, Member
from campaigns.support.form_keys import id_to_make
from campaigns.support.http import get_or_post, posted
from campaigns.support.pages import run_form

from . import services
from .forms import ProseForm, SheetForm
from .items import kinds_of, saved_lists
from .making import make_character
from .unsaved_items import UnsavedItems


@get_or_post
@members_change
def sheet(request: HttpRequest, member: Member, character_id: str) -> HttpResponse:
    character = controlled_character(member, character_id)
    form = SheetForm(posted(request), member, character)

    def act() -> HttpResponse:
        services.edit_sheet(by=member, character=character, edits=form.edits)
        if form.asks_for_hero_points:
            messages.error(request, "Only the GM can change hero points. The rest of the sheet is saved.")
        return _onward(request, member, form)

    context = {
        "member": member,
        "character": character,
        "item_lists": saved_lists(member, character),
        "may_bring_back": services.may_bring_back(member, character),
        "lock": sheet_lock(member),
        # A sheet that was locked while it was open stays a form, to be saved once the lock is lifted.
        "read_only": sheet_lock(member) and not form.is_bound,
    }
    return run_form(request, "campaigns/sheets/sheet.html", form, act, **context)


@get_or_post
@members_change
def sheet_notes(request: HttpRequest, member: Member, character_id: str) -> HttpResponse:
    character = controlled_character(member, character_id)
    form = ProseForm(posted(request), character)

    def act() -> HttpResponse:
        services.edit_prose(by=member, character=character, edits=form.edits)
        return redirect(character)

    context = {"member": member, "character": character, "lock": sheet_lock(member)}
    return run_form(request, "campaigns/sheets/sheet_notes.html", form, act, **context)


@get_or_post
@members_change
def new_character(request: HttpRequest, member: Member) -> HttpResponse:
    return _new(request, member, is_npc=False)


@get_or_post
@gm_changes
def new_npc(request: HttpRequest, member: Member) -> HttpResponse:
    return _new(request, member, is_npc=True)


def _new(request: HttpRequest, member: Member, *, is_npc: bool) -> HttpResponse:
    if request.method == "GET" and (reason := services.why_no_more(member)):
        messages.error(request, reason)
        return redirect("characters", member.campaign_id)
    lists = {kind.name: UnsavedItems(request, member, kind) for kind in kinds_of(member)}
    if request.method == "POST" and request.GET.get("list") in lists:
        return lists[request.GET["list"]].respond()
    blank = Character(is_npc=is_npc, hero_points=0 if is_npc else member.campaign.starter.hero_points)
    form = SheetForm(posted(request), member, blank)

    def act() -> HttpResponse:
        items = {name: each.checked() for name, each in lists.items()}
        make_character(by=member, pk=id_to_make(request), values=form.values, is_npc=is_npc, **items)
        return _onward(request, member, form)

    # Back from the table returns here. Name the player's character, or the empty form would suggest it is
    # lost.
    playing = None if member.is_gm else services.in_play(member).first()
    return run_form(
        request,
        "campaigns/sheets/new_character.html",
        form,
        act,
        member=member,
        is_npc=is_npc,
        playing=playing,
        item_lists=[each.listing for each in lists.values()],
    )


def _onward(request: HttpRequest, member: Member, form: SheetForm) -> HttpResponse:
    if not member.is_gm:
        return redirect(member.campaign)
    messages.success(request, f"{form.cleaned_data['name']} is saved.")
    return redirect("characters", member.campaign_id)
