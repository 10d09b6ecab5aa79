"""Counters are edited in a dialog over the sheet, so that unsaved changes to the sheet stay."""

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST
from django_htmx.http import reswap, retarget, trigger_client_event

from campaigns.access import controlled_character, members_change, sheet_lock
from campaigns.models import Character, Member
from campaigns.models.counters import find_counter, read_counters
from campaigns.support.http import get_or_post, posted
from campaigns.support.pages import run_form
from campaigns.support.refusal import Refusal

from . import counter_services
from .counter_forms import CounterForm


@get_or_post
@members_change
def edit_counter(request: HttpRequest, member: Member, character_id: str, key: str = "") -> HttpResponse:
    character = _editable_character(member, character_id)
    counter = find_counter(character.counters, key)
    if key and not counter and request.method == "GET":
        return _redrawn(request, member, character)
    form = CounterForm(posted(request), counter)

    def act() -> HttpResponse:
        if key:
            counter_services.edit_counter(by=member, character=character, key=key, edits=form.edits)
        else:
            counter_services.add_counter(by=member, character=character, values=form.values)
        return _redrawn(request, member, character)

    context = {"member": member, "character": character, "counter": counter, "key": key}
    return run_form(request, "campaigns/sheets/_counter_form.html", form, act, **context)


@require_POST
@members_change
def delete_counter(request: HttpRequest, member: Member, character_id: str, key: str) -> HttpResponse:
    character = _editable_character(member, character_id)
    try:
        counter_services.delete_counter(by=member, character=character, key=key)
    except Refusal as refusal:
        raise PermissionDenied(str(refusal)) from refusal
    return _redrawn(request, member, character)


def _editable_character(member: Member, character_id: str) -> Character:
    character = controlled_character(member, character_id)
    if lock := sheet_lock(member):
        raise PermissionDenied(lock)
    return character


def _redrawn(request: HttpRequest, member: Member, character: Character) -> HttpResponse:
    character.refresh_from_db(fields=["counters"])
    context = {"member": member, "character": character, "counters": read_counters(character.counters)}
    response = render(request, "campaigns/sheets/_counters.html", context)
    return trigger_client_event(reswap(retarget(response, "#counters"), "outerHTML"), "done")
