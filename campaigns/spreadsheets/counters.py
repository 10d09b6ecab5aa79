"""A character's counters in one cell, such as "Arrows 12/20; Spell slots 2/3, long rest; Gold 150"."""

import re
from typing import Any

from campaigns.models.counters import MAX_COUNT, Counter, read_counters, store_counters
from campaigns.support.problems import quoted

from . import cells

# A semicolon ends a counter, unless it is doubled: two stand for one in a name.
_ITEM = re.compile(r"(?:[^;]|;;)+")
_COUNTER = re.compile(
    r"(?P<name>.+?) (?P<number>[0-9]{1,9})(?: ?/ ?(?P<full>[0-9]{1,9}))?(?:,? (?P<rest>short|long) rest)?",
    re.IGNORECASE,
)


def read(text: str) -> list[dict[str, Any]]:
    """Return the value for `Character.counters`. Bad text raises ValueError."""
    items = [] if cells.is_blank(text) else [each.strip() for each in _ITEM.findall(text)]
    counters = [_counter(each.replace(";;", ";")) for each in items if each]
    try:
        return store_counters(counters)
    except ValueError as error:
        raise ValueError(_as_clause(error)) from error


def write(stored: Any) -> str:
    return "; ".join(str(each).replace(";", ";;") for each in read_counters(stored))


def _counter(text: str) -> Counter:
    match = _COUNTER.fullmatch(text)
    if not match:
        raise ValueError(
            f"{quoted(text)} is not a counter, such as “Gold 150” or “Spell slots 2/3, long rest”"
        )
    number, full = int(match["number"]), int(match["full"]) if match["full"] else None
    if number > MAX_COUNT or not (full is None or 1 <= full <= MAX_COUNT):
        raise ValueError(f"{quoted(text)} needs a number up to {MAX_COUNT}, and a full number of at least 1")
    name = cells.name(match["name"])
    rest: Any = (match["rest"] or "").lower()
    try:
        return Counter(name, number, full, rest)
    except ValueError as error:
        raise ValueError(f"in {quoted(text)}, {_as_clause(error)}") from error


def _as_clause(error: ValueError) -> str:
    sentence = str(error)
    return sentence[0].lower() + sentence[1:].removesuffix(".")
