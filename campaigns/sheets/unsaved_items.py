"""The weapons and counters of a character that is still being made.

The page holds each list in one field of the sheet's form, as the JSON of what was typed into the dialogs. So
the items are part of the form's draft, and are stored only when the character is.
"""

from contextlib import suppress
from functools import cached_property
from typing import Any
from urllib.parse import urlencode

import msgspec
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse

from campaigns.models import Member, Weapon
from campaigns.support.limits import MAX_WEAPONS
from campaigns.support.refusal import Refusal, require_room

from . import items
from .counter_forms import CounterForm
from .counter_services import checked_counter, checked_counters
from .items import WEAPONS, ItemKind, ItemList, ItemRow
from .weapon_form import WeaponForm
from .weapon_services import write_weapon

# What was typed into one dialog, by the names of its fields.
Typed = dict[str, str]


class UnsavedItems:
    """One list, as the request sent it."""

    def __init__(self, request: HttpRequest, member: Member, kind: ItemKind) -> None:
        self.request, self.member, self.kind = request, member, kind
        try:
            self.typed = msgspec.json.decode(request.POST.get(kind.name) or "[]", type=list[Typed])
        except msgspec.DecodeError as error:
            raise BadRequest(f"The form's {kind.name} can't be read") from error
        if len(self.typed) > MAX_WEAPONS:
            raise BadRequest(f"The form has too many {kind.name}")

    @cached_property
    def listing(self) -> ItemList:
        rows = [self._row(str(at), typed) for at, typed in enumerate(self.typed)]
        held = msgspec.json.encode(self.typed).decode() if self.typed else ""
        return ItemList(self.kind, rows, self._url("open"), held)

    def checked(self) -> list[Any]:
        """Return the items to store. Refuse if one has gone bad, such as by losing its skill."""
        for row in self.listing.rows:
            if row.problem:
                raise Refusal(f"Edit or delete {row.item.name} before you save. {row.problem}")
        return [row.item for row in self.listing.rows]

    def respond(self) -> HttpResponse:
        """Answer a button of the list or of its dialog. A request with no known step only draws the list."""
        step, key = self.request.GET.get("step"), self.request.GET.get("item", "")
        at = {str(index): index for index in range(len(self.typed))}.get(key)
        if step == "delete" and at is not None:
            del self.typed[at]
        if step not in ("open", "save"):
            return items.redrawn(self.request, self.listing)

        opened = None if at is None else self.typed[at]
        form = self._form(self.request.POST.dict() if step == "save" else opened)
        form.action = self._url("save", key)
        context: dict[str, Any] = {"kind": self.kind, "is_unsaved": True}
        if opened is not None:
            context |= {"item_name": opened.get("name"), "delete_url": self._url("delete", key)}
        if step == "open":
            return TemplateResponse(self.request, items.DIALOG, {"form": form, **context})
        return items.run_dialog(self.request, form=form, act=lambda: self._keep(form, at), **context)

    def _keep(self, form: WeaponForm | CounterForm, at: int | None) -> HttpResponse:
        typed = {name: form.data[name] for name in form.values if form.data.get(name)}
        others = [row.item for row in self.listing.rows if row.key != str(at)]
        if self.kind is WEAPONS:
            require_room(len(others), MAX_WEAPONS, "weapons and spells")
        else:
            checked_counters([*others, checked_counter(form.values)])
        if at is None:
            self.typed.append(typed)
        else:
            self.typed[at] = typed
        del self.listing
        return items.redrawn(self.request, self.listing)

    def _form(self, typed: Any) -> WeaponForm | CounterForm:
        return WeaponForm(typed, self.member, Weapon()) if self.kind is WEAPONS else CounterForm(typed, None)

    def _row(self, key: str, typed: Typed) -> ItemRow:
        form = self._form(typed)
        problem = " ".join(str(error) for errors in form.errors.values() for error in errors)
        if self.kind is WEAPONS:
            weapon = Weapon()
            write_weapon(self.member, weapon, form.values)
            return ItemRow(key, weapon, self._url("open", key), problem=problem)
        # A counter depends on nothing else, so one that its dialog took can't go bad.
        with suppress(Refusal):
            if not problem:
                return ItemRow(key, checked_counter(form.values), self._url("open", key))
        raise BadRequest("The form has a counter that its dialog would have refused")

    def _url(self, step: str, key: str = "") -> str:
        return f"{self.request.path}?{urlencode({'list': self.kind.name, 'step': step, 'item': key})}"
