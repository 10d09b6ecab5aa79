"""Saves only the fields that a user changed, so that a form never undoes changes made while it was open."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django.db.models import Model

from .refusal import Refusal


def as_text(value: Any) -> str:
    """Convert a value to text for comparison. 0, None, False and blank all become ""."""
    return str(value) if value else ""


class Conflict(Refusal):
    def __init__(self, current: dict[str, Any]) -> None:
        super().__init__("This changed while you were editing.")
        self.current = current


class AlreadyMade(Refusal):
    """A form was sent again with different values, after its first try had already created the row."""

    def __init__(self, name: str, differences: dict[str, Any], edit_url: str) -> None:
        super().__init__(f"Your first try went through: {name} is saved.")
        self.differences = differences
        self.edit_url = edit_url


def require_same(values: Mapping[str, Any], made: Mapping[str, Any], edit_url: str = "") -> None:
    """Raise AlreadyMade unless a repeated form's `values` equal those of the row that its first try made."""
    differences = {
        key: made.get(key) for key, new in values.items() if as_text(new) != as_text(made.get(key))
    }
    if differences:
        raise AlreadyMade(made["name"], differences, edit_url)


@dataclass(frozen=True)
class Edits:
    values: dict[str, Any]
    # The values that the form showed when it was opened.
    seen: dict[str, str]

    def against(self, current: Mapping[str, Any]) -> dict[str, Any]:
        """Return the values that still need saving.

        Raise Conflict if someone else changed one of those fields.
        """
        changes = {key: new for key, new in self.values.items() if as_text(new) != as_text(current.get(key))}
        moved = {
            key: current.get(key) for key in changes if as_text(current.get(key)) != self.seen.get(key, "")
        }
        if moved:
            raise Conflict(moved)
        return changes

    def apply(self, row: Model) -> list[str]:
        """Set the edited values on a row that was read inside `writing`.

        Return the `update_fields` to save.
        """
        changes = self.against(vars(row))
        for field, value in changes.items():
            setattr(row, field, value)
        return list(changes)
