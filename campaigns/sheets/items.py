"""What a sheet's weapons and its counters share: a list on the sheet, and a dialog over it.

An item is saved from its dialog, so that unsaved changes to the rest of the sheet stay.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django_htmx.http import reswap, retarget, trigger_client_event

from campaigns.access import controlled_character, sheet_lock
from campaigns.models import Character, Member
from campaigns.models.counters import read_counters
from campaigns.support.forms import Form
from campaigns.support.pages import run_form
from campaigns.support.refusal import Refusal

from .totals import attack_total_of

DIALOG = "campaigns/sheets/_item_form.html"


@dataclass(frozen=True)
class ItemKind:
    # The id of the list on the page.
    name: str
    # The name of an item's address, and of the partial of _items.html that draws an item.
    singular: str
    title: str
    noun: str
    when_empty: str
    # Added to the question before an item is deleted.
    when_deleted: str = ""


WEAPONS = ItemKind(
    "weapons",
    "weapon",
    "Weapons and spells",
    "weapon or spell",
    "With one saved, a hit offers its damage in one tap.",
    " Its rolls stay in the log.",
)
COUNTERS = ItemKind(
    "counters",
    "counter",
    "Counters",
    "counter",
    "A counter keeps track of spell slots, arrows or coins, with one tap at the table.",
)


@dataclass(frozen=True)
class ItemRow:
    key: str
    # A weapon or a counter.
    item: Any
    edit_url: str
    # A weapon's total to hit, where the sheet alone gives it.
    total: int | None = None
    # Why a new character's item can no longer be saved as it is.
    problem: str = ""


@dataclass(frozen=True)
class ItemList:
    kind: ItemKind
    rows: list[ItemRow]
    add_url: str
    # For a new character, the items as the page holds them. See `unsaved_items`.
    unsaved: str | None = None


def kinds_of(member: Member) -> list[ItemKind]:
    return [WEAPONS, COUNTERS] if member.campaign.starter.has.weapons else [COUNTERS]


def saved_lists(member: Member, character: Character) -> list[ItemList]:
    return [saved_list(kind, member, character) for kind in kinds_of(member)]


def saved_list(kind: ItemKind, member: Member, character: Character) -> ItemList:
    def url(name: str, *key: str) -> str:
        return reverse(name, args=[member.campaign_id, character.pk, *key])

    if kind is COUNTERS:
        rows = [
            ItemRow(each.key, each, url("counter", each.key)) for each in read_counters(character.counters)
        ]
    else:
        has_totals = member.campaign.starter.has.printed_totals
        rows = [
            ItemRow(
                each.pk,
                each,
                url("weapon", each.pk),
                attack_total_of(character, each) if has_totals else None,
            )
            for each in character.weapons.select_related("skill")
        ]
    return ItemList(kind, rows, url(f"new_{kind.singular}"))


def editable_character(member: Member, character_id: str) -> Character:
    character = controlled_character(member, character_id)
    if lock := sheet_lock(member):
        raise PermissionDenied(lock)
    return character


def run_dialog(
    request: HttpRequest, kind: ItemKind, form: Form, act: Callable[[], HttpResponse], **context: Any
) -> HttpResponse:
    """Run an item's form. The context of an existing item has its `owner`, `item_name` and `delete_url`."""
    return run_form(request, DIALOG, form, act, kind=kind, **context)


def run_deletion(delete: Callable[[], None]) -> None:
    try:
        delete()
    except Refusal as refusal:
        raise PermissionDenied(str(refusal)) from refusal


def redrawn(request: HttpRequest, items: ItemList) -> HttpResponse:
    """Close the dialog, and replace the list under it."""
    response = render(request, "campaigns/sheets/_items.html", {"items": items})
    return trigger_client_event(reswap(retarget(response, f"#{items.kind.name}"), "outerHTML"), "done")
