"""Finds a sheet's header row, which may lie below a title."""

from . import cells
from .columns import NAME, PRIMARY, SKILL
from .sheets import RowsByNumber

_DOCUMENTED = NAME.spellings | SKILL.spellings | PRIMARY.spellings
_LIKELY = {*NAME.likely, *SKILL.likely}


def width(row: list[str]) -> int:
    return sum(bool(cell.strip()) for cell in row)


def is_documented(row: list[str]) -> bool:
    """Say whether a row has one of Tableside's own headings, which makes it a header for certain."""
    return any(cells.word(cell) in _DOCUMENTED for cell in _short(row))


def known_header(top: RowsByNumber) -> int | None:
    """Return the number of the fullest row that has a heading for names."""
    found, widest = [], 0
    for number, row in top.items():
        # A likely heading counts only in the widest row so far: lower down, "Monster" may be an ordinary
        # cell.
        if is_documented(row) or (width(row) > widest and _is_likely(row)):
            found.append(number)
        widest = max(widest, width(row))
    return max(found, key=lambda number: (width(top[number]), is_documented(top[number])), default=None)


def guess_header(top: RowsByNumber) -> int | None:
    """Return the header's number, 0 if there is none, or None if only the GM can tell."""
    if known := known_header(top):
        return known
    first, *others = below_titles(top) or [0]
    if not first or _has_number(top[first]):
        return 0
    return first if any(_has_number(top[number]) for number in others) else None


def below_titles(top: RowsByNumber) -> list[int]:
    """List the row numbers, starting at the first row that has more than one cell."""
    first = next((number for number, row in top.items() if width(row) > 1), 0)
    return [number for number in top if number >= first]


def _is_likely(row: list[str]) -> bool:
    return any(cells.squashed(cell) in _LIKELY for cell in _short(row)) and not _has_number(row)


def _has_number(row: list[str]) -> bool:
    return any(cells.is_number(cell) and not cells.is_blank(cell) for cell in _short(row))


def _short(row: list[str]) -> set[str]:
    return {cell for cell in row if len(cell) < 40}
