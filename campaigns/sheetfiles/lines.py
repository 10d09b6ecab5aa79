"""Reads a table's rows by its columns, and reports every bad cell at once."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from . import cells
from .columns import DESCRIPTION, Column
from .problems import BadFile, quoted
from .tables import Table


@dataclass(frozen=True)
class Line:
    name: str
    # Where its name stands, for messages.
    place: str
    values: dict[Column, Any]

    @property
    def fields(self) -> dict[str, Any]:
        return {column.field: value for column, value in self.values.items()}


def read_lines(table: Table, known: Sequence[Column]) -> tuple[list[Line], list[str]]:
    """The lines, and the headings that are none of the known columns. The first of those is the name."""
    columns = _match(table, known)
    name_at = next(index for index, column in columns.items() if column.field == "name")
    problems: list[str] = []
    lines = []
    for number, row in table.rows.items():
        values = _values(table, number, columns, problems)
        if name := values.pop(columns[name_at], None):
            lines.append(Line(name, table.place(number, name_at), values))
        problems += _strays(table, number, row)
    if problems := [*problems, *_doubles(lines), *_totals(lines)]:
        raise BadFile(*problems)
    return lines, [text for index, text in enumerate(table.headings) if text and index not in columns]


def _match(table: Table, known: Sequence[Column]) -> dict[int, Column]:
    by_word = {word: column for column in known for word in column.spellings}
    places: dict[Column, int] = {}
    for index, heading in enumerate(table.headings):
        column = by_word.get(cells.word(heading)) if heading else None
        # A second description is only left out, since no number hangs on which one is meant.
        if column and places.setdefault(column, index) != index and column is not DESCRIPTION:
            place = table.place(table.header_row, index)
            raise BadFile(f"{place}: columns {places[column] + 1} and {index + 1} are the same. Remove one.")
    for column in known:
        if column.field in ("name", "primary") and column not in places:
            raise BadFile(f"Row {table.header_row}: the header needs the column {column.heading}.")
    return {index: column for column, index in places.items()}


def _values(table: Table, number: int, columns: dict[int, Column], problems: list[str]) -> dict[Column, Any]:
    row, values = table.rows[number], {}
    for index, column in columns.items():
        try:
            values[column] = column.read(row[index] if index < len(row) else "")
        except ValueError as error:
            problems.append(f"{table.place(number, index)}: {error}.")
    return values


def _strays(table: Table, number: int, row: list[str]) -> Iterator[str]:
    """Report cells beyond the header, which is where an unquoted comma pushes them."""
    for index, text in enumerate(row):
        if text and not any(table.headings[index:]):
            yield (
                f"{table.place(number, index)}: {quoted(text)} has no heading. "
                "If a name in this row holds a comma, put the name in quotation marks."
            )
            return


def _doubles(lines: list[Line]) -> Iterator[str]:
    """Report names that appear twice. A player's character and an NPC may share a name."""
    first: dict[tuple[str, bool | None], Line] = {}
    for line in lines:
        earlier = first.setdefault((cells.key(line.name), line.fields.get("is_npc")), line)
        if earlier is not line:
            yield f"{line.place}: {quoted(line.name)} is there twice. The other is at {earlier.place}."


def _totals(lines: list[Line]) -> Iterator[str]:
    if len(lines) > 1 and cells.word(lines[-1].name) in ("total", "totals", "sum", "grand total"):
        yield f"{lines[-1].place}: this looks like a row of totals. Remove it, or move it up if it's a name."
