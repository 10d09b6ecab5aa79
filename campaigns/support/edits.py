"""What someone changed in a form, so that saving it never undoes what happened while it was open."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django.db.models import Model

from .refusal import Refusal


def as_text(value: Any) -> str:
    """The form in which values are compared: 0, None, False and blank are all the same."""
    return str(value) if value else ""


class Conflict(Refusal):
    def __init__(self, current: dict[str, Any]) -> None:
        super().__init__("This changed while you were editing.")
        self.current = current


class AlreadyMade(Refusal):
    """A form came again with other values than those of the row that it has made."""

    def __init__(self, name: str, differences: dict[str, Any], edit_url: str) -> None:
        super().__init__(f"Your first try went through: {name} is saved.")
        self.differences = differences
        self.edit_url = edit_url


def require_same(values: Mapping[str, Any], made: Mapping[str, Any], edit_url: str = "") -> None:
    """Refuse a repeated form unless its `values` are those of the row that it `made`."""
    differences = {
        key: made.get(key) for key, new in values.items() if as_text(new) != as_text(made.get(key))
    }
    if differences:
        raise AlreadyMade(made["name"], differences, edit_url)


@dataclass(frozen=True)
class Edits:
    values: dict[str, Any]
    # What the form showed when it was opened.
    seen: dict[str, str]

    def against(self, current: Mapping[str, Any]) -> dict[str, Any]:
        """The values still to be saved. Refuses if someone else has changed one of the same fields."""
        changes = {key: new for key, new in self.values.items() if as_text(new) != as_text(current.get(key))}
        moved = {
            key: current.get(key) for key in changes if as_text(current.get(key)) != self.seen.get(key, "")
        }
        if moved:
            raise Conflict(moved)
        return changes

    def apply(self, row: Model) -> list[str]:
        """Set them on a row read inside `writing`. Returns the `update_fields` to save it with."""
        changes = self.against(vars(row))
        for field, value in changes.items():
            setattr(row, field, value)
        return list(changes)
