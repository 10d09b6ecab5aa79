"""Parses a sheet's ticked rows, and reports the mistakes of all columns at once."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from campaigns.support.problems import BadFile, quoted

from . import cells
from .choices import NPCS
from .columns import ATTACKS_A_TURN, NEEDS_TRAINING, NPC, RETIRED, Column
from .headers import below_titles
from .long_cells import BadCell, LongCellReader, LongCells
from .reading import Reading
from .tables import Table

_ROWS_NAMED = 5
# A field that has several possible columns is stored under its main column.
_FILED_UNDER = {column.field: column for column in (NEEDS_TRAINING, NPC, ATTACKS_A_TURN)}
# Maps a column's index, or a kind of mistake, to a message for each row that has the mistake.
Mistakes = dict[int | str, dict[int, str]]


@dataclass(frozen=True)
class ParsedRow:
    """A row of a sheet, with its cells read as values."""

    name: str
    number: int
    # The sheet, row and column of the name, for messages.
    place: str
    values: dict[Column, Any]
    long: LongCells

    @property
    def fields(self) -> dict[str, Any]:
        return {column.field: value for column, value in self.values.items()}


def parse_rows(reading: Reading) -> list[ParsedRow]:
    table, columns, name_at = reading.table, reading.readers, reading.index_of("name")
    assert name_at is not None
    attacks_at = reading.index_of(ATTACKS_A_TURN.field)
    mistakes: Mistakes = defaultdict(dict)
    parsed_rows, long_cells = [], LongCellReader(reading)
    for row in reading.ticked:
        values = _values(table, row, columns, mistakes)
        if reading.kind == NPCS:
            values.setdefault(NPC, True)
        try:
            long = long_cells.read(row, is_npc=values.get(NPC, False))
        except BadCell as error:
            mistakes[error.index][row] = f"{table.place(row, error.index)}: {error}."
            long = LongCells()
        if long.attacks_a_turn and (attacks_at is None or cells.is_blank(table.cell(row, attacks_at))):
            values[ATTACKS_A_TURN] = long.attacks_a_turn
        if name := values.pop(columns[name_at], None):
            parsed_rows.append(ParsedRow(name, row, table.place(row, name_at), values, long))
        if stray := _stray(table, row):
            mistakes["strays"][row] = stray
    mistakes["doubles"] = dict(_doubles(parsed_rows))
    mistakes["titles"] = {} if table.header_row else dict(_titles(table, parsed_rows))
    mistakes["totals"] = dict(_totals(parsed_rows))
    reading.bad_rows = {row for rows in mistakes.values() for row in rows}
    if problems := [_once(rows) for rows in mistakes.values() if rows]:
        raise BadFile(*problems)
    return parsed_rows


def _values(table: Table, row: int, columns: dict[int, Column], mistakes: Mistakes) -> dict[Column, Any]:
    values: dict[Column, Any] = {}
    for index, column in columns.items():
        try:
            values[_FILED_UNDER.get(column.field, column)] = column.read(table.cell(row, index))
        except ValueError as error:
            mistakes[index][row] = f"{table.place(row, index)}: {error}."
    return values


def _once(messages: dict[int, str]) -> str:
    """Give one message for all the rows that share a mistake."""
    first, *others = messages
    if not others:
        return messages[first]
    rows = ", ".join(map(str, others[:_ROWS_NAMED]))
    more = f" and {len(others) - _ROWS_NAMED:,} more" if len(others) > _ROWS_NAMED else ""
    return f"{messages[first]} Likewise row{'s' * (len(others) > 1)} {rows}{more}."


def _stray(table: Table, row: int) -> str:
    """Report a cell to the right of the last heading, which is where an unquoted comma pushes a value."""
    for index in range(len(table.headings), len(table.rows[row])):
        if text := table.cell(row, index):
            advice = "If a name in this row holds a comma, put the name in quotation marks."
            if table.sheet.name:
                advice = "Give the column one."
            return f"{table.place(row, index)}: {quoted(text)} has no heading. {advice}"
    return ""


def _doubles(parsed_rows: list[ParsedRow]) -> Iterator[tuple[int, str]]:
    """Report names that appear twice. A player's character, an NPC and a retired one may share a name."""
    first: dict[object, ParsedRow] = {}
    for parsed in parsed_rows:
        is_retired = NPC in parsed.values and parsed.values.get(RETIRED)
        earlier = first.setdefault((cells.key(parsed.name), parsed.values.get(NPC), is_retired), parsed)
        if earlier is not parsed:
            yield (
                parsed.number,
                f"{parsed.place}: {quoted(parsed.name)} is there twice, first in row {earlier.number}.",
            )


def _titles(table: Table, parsed_rows: list[ParsedRow]) -> Iterator[tuple[int, str]]:
    """Report rows with a single cell at the top of a sheet without a header. They are probably titles."""
    start = min(below_titles(table.sheet.top), default=0)
    for parsed in parsed_rows:
        if parsed.number < start:
            yield (
                parsed.number,
                f"{parsed.place}: this looks like a title. Remove it, or move it down if it's a name.",
            )


def _totals(parsed_rows: list[ParsedRow]) -> Iterator[tuple[int, str]]:
    if len(parsed_rows) > 1 and cells.word((last := parsed_rows[-1]).name) in (
        "total",
        "totals",
        "sum",
        "grand total",
    ):
        yield (
            last.number,
            f"{last.place}: this looks like a row of totals. Remove it, or move it up if it's a name.",
        )
