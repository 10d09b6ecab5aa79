"""Finds the tables in a CSV or XLSX file: under any title, and with any separator."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, islice
from typing import Literal

import chardet

from . import cells
from .columns import NAME, SKILL_COLUMNS
from .problems import BadFile, quoted
from .safe_csv import unguard
from .sheets import MAX_COLUMNS, MAX_MB, MAX_ROWS, Sheet

_TITLE_ROWS = 30
# What spreadsheets save. With every encoding to choose from, a short file is often misjudged.
_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "cp1252", "cp1250", "cp1251"]

Kind = Literal["skills", "characters"]


@dataclass(frozen=True)
class Table:
    kind: Kind
    sheet: str
    header_row: int
    headings: list[str]
    # By the number that a spreadsheet shows.
    rows: dict[int, list[str]]

    def place(self, row: int, column: int) -> str:
        heading = self.headings[column] if column < len(self.headings) else ""
        start = f"Sheet {quoted(self.sheet)}, row" if self.sheet else "Row"
        return f"{start} {row}, column {quoted(heading) if heading else column + 1}"


@dataclass(frozen=True)
class _Headed:
    """A sheet whose header has been found, and whose other rows are still to be read."""

    kind: Kind
    sheet: Sheet
    header_row: int
    # From the header on.
    rows: Iterator[list[str]]


def read_tables(data: bytes) -> list[Table]:
    """Read the file's tables: skills first, since characters may use them."""
    found = [headed for sheet in _sheets(data) if (headed := _headed(sheet))]
    if not found:
        raise BadFile(
            "No header row was found. A skills file needs the columns Skill and Primary, "
            "and a characters file the column Name."
        )
    if len({each.kind for each in found}) < len(found):
        names = ", ".join(f"{quoted(each.sheet.name)} ({each.kind})" for each in found)
        raise BadFile(f"Keep one sheet of skills and one of characters at most. This file has {names}.")
    return sorted(map(_table, found), key=lambda table: table.kind != "skills")


def _sheets(data: bytes) -> list[Sheet]:
    if len(data) > MAX_MB * 2**20:
        raise BadFile(f"A file of skills or characters is at most {MAX_MB} MB.")
    if not data.strip():
        raise BadFile("The file is empty.")
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise BadFile("This is an old or password-protected Excel file. Save it as plain XLSX or CSV.")
    if data.startswith(b"PK\x03\x04"):
        from .xlsx_reading import read_workbook  # openpyxl is slow to load, and seldom needed.

        return read_workbook(data)
    return [Sheet("", _csv_rows(data))]


def _csv_rows(data: bytes) -> Iterator[list[str]]:
    encoding = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=len(data))["encoding"]
    text = data.decode(encoding or "utf-8", errors="replace")  # `cells.name` refuses what was replaced.
    done = 0
    try:
        separator = max(",;\t", key=lambda each: _header(_tried(text, each))[1])
        for row in _split(text, separator, strict=True):
            done += 1
            yield [cell and unguard(cell) for cell in row]
    except csv.Error as error:
        raise BadFile(
            f"Row {done + 1}: a quotation mark is not closed, or text follows the closing one."
        ) from error


def _tried(text: str, separator: str) -> Iterator[list[str]]:
    """Yield the rows that a separator gives. The wrong one can make a cell longer than `csv` takes."""
    with suppress(csv.Error):
        yield from _split(text, separator, strict=False)


def _split(text: str, separator: str, *, strict: bool) -> Iterator[list[str]]:
    return csv.reader(
        io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=strict
    )


def _kind(row: Sequence[str]) -> Kind | None:
    words = {cells.word(cell) for cell in set(row[:MAX_COLUMNS])}
    skill, primary = (column.spellings & words for column in SKILL_COLUMNS[:2])
    if skill and primary:
        return "skills"
    if NAME.spellings & words:
        return "characters"
    return "skills" if skill or primary else None


def _header(rows: Iterable[list[str]]) -> tuple[int, int]:
    """The index and width of the fullest row near the top that reads as a header; width 0 if none does."""
    widths = [sum(map(bool, row)) if _kind(row) else 0 for row in islice(rows, _TITLE_ROWS)] or [0]
    return widths.index(max(widths)), max(widths)


def _headed(sheet: Sheet) -> _Headed | None:
    first = list(islice(sheet.rows, _TITLE_ROWS))
    top, width = _header(first)
    if not width or not (kind := _kind(first[top])):
        return None
    # The last row may be a code fence.
    _check_rows(sheet.filled_rows - (top + 1) - 1)
    if sheet.wide_row and sheet.wide_row > top:
        raise _too_wide(sheet.wide_row)
    return _Headed(kind, sheet, top + 1, chain(first[top:], sheet.rows))


def _table(found: _Headed) -> Table:
    (number, headings), *body = islice(_filled(found.rows, found.header_row), MAX_ROWS + 2)
    _check_rows(len(body))
    if not body:
        raise BadFile(f"There are no {found.kind} under the header in row {number}.")
    return Table(found.kind, found.sheet.name, number, headings, dict(body))


def _filled(rows: Iterable[list[str]], first: int) -> Iterator[tuple[int, list[str]]]:
    for number, row in enumerate(rows, first):
        if not any(row):
            continue
        if "".join(row[MAX_COLUMNS:]).strip():
            raise _too_wide(number)
        # A table copied from a chat ends in a code fence.
        if cells.tidy("".join(row)) not in ("", "```"):
            yield number, [cell and cells.tidy(cell) for cell in row[:MAX_COLUMNS]]


def _check_rows(count: int) -> None:
    if count > MAX_ROWS:
        raise BadFile(f"The file is over the limit of {MAX_ROWS:,} rows.")


def _too_wide(row: int) -> BadFile:
    return BadFile(f"Row {row} is over the limit of {MAX_COLUMNS:,} columns.")
