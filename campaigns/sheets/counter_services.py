"""Adding, editing and deleting the counters of a sheet."""

from typing import Any

from msgspec.structs import asdict

from campaigns.models import Character, Member
from campaigns.models.counters import Counter, find_counter, read_counters, store_counters
from campaigns.support.edits import Edits
from campaigns.support.news import report_change
from campaigns.support.refusal import Refusal
from campaigns.support.signals import counter_renamed

from .services import editing


def add_counter(*, by: Member, character: Character, values: dict[str, Any]) -> None:
    """Add a counter. If the sheet has the very same one, the form was sent twice, which is no error."""
    with editing(by, character) as character:
        counters, added = read_counters(character.counters), checked_counter(values)
        if added not in counters:
            _save(by, character, [*counters, added], f"Added {added}")


def edit_counter(*, by: Member, character: Character, key: str, edits: Edits) -> None:
    with editing(by, character) as character:
        current = find_counter(character.counters, key)
        if current is None:
            raise Refusal("This counter has just been renamed or deleted. Reload the sheet.")
        if changes := edits.against(asdict(current)):
            values = asdict(current) | changes
            if "number" not in changes and values["full"]:
                values["number"] = min(current.number, values["full"])
            edited = checked_counter(values)
            counters = [edited if each == current else each for each in read_counters(character.counters)]
            _save(by, character, counters, f"{current} → {edited}")
            if edited.name != current.name:
                counter_renamed.send(Character, character=character, before=current.name, after=edited.name)


def delete_counter(*, by: Member, character: Character, key: str) -> None:
    with editing(by, character) as character:
        if deleted := find_counter(character.counters, key):
            others = [each for each in read_counters(character.counters) if each != deleted]
            _save(by, character, others, f"Removed {deleted}")


def checked_counter(values: dict[str, Any]) -> Counter:
    try:
        return Counter(**values)
    except ValueError as error:
        raise Refusal(str(error), "full") from error


def checked_counters(counters: list[Counter]) -> list[dict[str, Any]]:
    """Return the value for `Character.counters`, or refuse a list that no sheet may hold."""
    try:
        return store_counters(counters)
    except ValueError as error:
        raise Refusal(str(error), "name") from error


def _save(by: Member, character: Character, counters: list[Counter], change: str) -> None:
    character.counters = checked_counters(counters)
    character.save(update_fields=["counters"])
    report_change(by, character, [change])
