"""Turns what releases up to 1.3.0 stored only as sentences into fields.

The migration and the import of an older file both use this module. Nothing else reads those sentences,
and they must stay here as those releases wrote them.
"""

from collections import defaultdict
from typing import Any

import msgspec

_FLAGS = {
    "Same dice as before": "same_dice",
    "Hero point added after the roll": "late_hero",
    "Corrected": "corrected",
}
# A card now words these remarks from the entry's faces and from the record's damage.
_BY_HAND = ("Entered by hand", "Partly entered by hand")
_CRITICAL_EFFECTS = (": maximum damage", ": twice the dice", ": double damage")


class EntryUpgrade:
    """Upgrades the entries of one log, which it must be given in the order of their numbers."""

    def __init__(self) -> None:
        # For each call, the id and the roller's name of each check so far.
        self._checks: defaultdict[str, list[tuple[str, str]]] = defaultdict(list)

    def upgraded(
        self, pk: str, kind: str, call: str | None, who: str, text: str, record: str | None
    ) -> tuple[str | None, str | None]:
        """Return the entry's `record` and `listing`, as JSON text or None.

        The record comes as JSON text too, since few records have to be parsed.
        """
        listing = None
        if kind == "check" and call:
            self._checks[call].append((pk, who))
        elif kind == "round" and text:
            listing = [{"text": piece} for piece in text.split(" · ")]
        elif kind == "contest" and text:
            listing = _contest_lines(text, self._checks[call] if call else [])
        if record and '"remarks"' in record:
            record = _with_flags(record)
        return record, _json(listing) if listing else None


def _with_flags(stored: str) -> str:
    record = msgspec.json.decode(stored)
    before = record.pop("remarks", [])
    flags = {flag: True for sentence, flag in _FLAGS.items() if sentence in before}
    left = [each for each in before if each not in (*_FLAGS, *_BY_HAND)]
    left = [each for each in left if not each.endswith(_CRITICAL_EFFECTS)]
    if left == before:
        return stored
    return _json(record | flags | ({"remarks": left} if left else {}))


def _contest_lines(text: str, checks: list[tuple[str, str]]) -> list[dict[str, Any]]:
    """Link each line such as "Mira: 12" to the checks that were made under that name."""
    ids_by_name = defaultdict(list)
    for pk, who in checks:
        ids_by_name[who].append(pk)
    lines = ((line, ids_by_name.get(line.rpartition(": ")[0])) for line in text.split("\n"))
    return [{"text": line, "roll_ids": ids} if ids else {"text": line} for line, ids in lines]


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()
