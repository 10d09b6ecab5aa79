"""The list in which the GM ticks the rows to import. It shows a few at a time, and can be searched."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice

from campaigns.models.base import NAME_LENGTH

from . import cells
from .answers import Answers
from .reading import Reading

_FIRST, _MORE, _MOST = 12, 48, 300
_DETAILS = 3


@dataclass(frozen=True)
class PickerRow:
    number: int
    name: str
    details: str
    is_ticked: bool


class RowPicker:
    def __init__(self, reading: Reading, name_at: int, answers: Answers) -> None:
        self._reading, self._name_at = reading, name_at
        self.find = answers.text("find")[:NAME_LENGTH]
        self.ticks, self.total, self.ticked = reading.ticks, len(reading.table.rows), len(reading.ticked)
        self.found = self._search(cells.key(self.find))
        self.shown = min(max(_FIRST, *answers.numbers("shown"), *answers.numbers("more"), 0), _MOST)
        self.rows = [self._row(number) for number in self.found[: self.shown]]
        self.is_open = answers.is_open("rows") or not self.ticked
        self.is_searchable = self.total > _FIRST

    @property
    def more(self) -> int | None:
        """Return how many rows are listed after "Show more", or None if it would add none."""
        return self.shown + _MORE if self.shown < min(len(self.found), _MOST) else None

    @property
    def exceptions(self) -> str:
        return _spaced(sorted(self.ticks.exceptions))

    @property
    def listed(self) -> str:
        return _spaced(row.number for row in self.rows)

    @property
    def all_found(self) -> str:
        return _spaced(self.found)

    @property
    def bad_rows(self) -> str:
        """List the rows with a mistake, unless unticking them would leave nothing to import."""
        return _spaced(sorted(self._reading.bad_rows)) if len(self._reading.bad_rows) < self.ticked else ""

    @property
    def bad_count(self) -> int:
        return len(self._reading.bad_rows)

    def _search(self, wanted: str) -> list[int]:
        """Find rows by name, and then by number or by a whole cell, such as "undead"."""
        table = self._reading.table
        if not wanted:
            return list(table.rows)
        by_name = [row for row in table.rows if wanted in cells.key(table.cell(row, self._name_at)[:200])]
        by_cell = [
            number
            for number, row in table.rows.items()
            if wanted == str(number)
            or any(len(cell) == len(wanted) and cell.lower() == wanted for cell in row)
        ]
        by_cell.sort(key=lambda number: wanted != str(number))
        return list(dict.fromkeys([*by_name, *by_cell]))

    def _row(self, number: int) -> PickerRow:
        table = self._reading.table
        texts = (
            (each, table.cell(number, at))
            for at, each in self._reading.columns.items()
            if at != self._name_at
        )
        details = islice((f"{column.heading} {text[:20]}" for column, text in texts if text), _DETAILS)
        name = table.cell(number, self._name_at)[:NAME_LENGTH]
        return PickerRow(number, name, " · ".join([f"Row {number}", *details]), number in self.ticks)


def _spaced(numbers: Iterable[int]) -> str:
    return " ".join(map(str, numbers))
