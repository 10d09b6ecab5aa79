"""Finds the tables in a CSV or XLSX file: under any title, and with any separator."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Literal

import chardet

from . import cells
from .columns import NAME, SKILL_COLUMNS
from .problems import BadFile, quoted
from .safe_csv import unguard

MAX_MB = 2
MAX_ROWS = 2000
MAX_COLUMNS = 1200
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


def read_tables(data: bytes) -> list[Table]:
    """Read the file's tables: skills first, since characters may use them."""
    found = [table for sheet, rows in _sheets(data).items() if (table := _table(sheet, rows))]
    if not found:
        raise BadFile(
            "No header row was found. A skills file needs the columns Skill and Primary, "
            "and a characters file the column Name."
        )
    if len({table.kind for table in found}) < len(found):
        names = ", ".join(f"{quoted(table.sheet)} ({table.kind})" for table in found)
        raise BadFile(f"Keep one sheet of skills and one of characters at most. This file has {names}.")
    return sorted(found, key=lambda table: table.kind != "skills")


def _sheets(data: bytes) -> dict[str, list[list[str]]]:
    if len(data) > MAX_MB * 2**20:
        raise BadFile(f"A file of skills or characters is at most {MAX_MB} MB.")
    if not data.strip():
        raise BadFile("The file is empty.")
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise BadFile("This is an old or password-protected Excel file. Save it as plain XLSX or CSV.")
    if data.startswith(b"PK\x03\x04"):
        from .xlsx import read_workbook  # openpyxl is slow to load, and seldom needed.

        return read_workbook(data)
    return {"": _csv_rows(data)}


def _csv_rows(data: bytes) -> list[list[str]]:
    encoding = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=len(data))["encoding"]
    text = data.decode(encoding or "utf-8", errors="replace")  # `cells.name` refuses what was replaced.
    rows: list[list[str]] = []
    try:
        separator = max(",;\t", key=lambda each: _header(_split(text, each, strict=False))[1])
        for row in _split(text, separator, strict=True):
            rows.append([unguard(cell) for cell in row])
    except csv.Error as error:
        raise BadFile(
            f"Row {len(rows) + 1}: a quotation mark is not closed, or text follows the closing one."
        ) from error
    return rows


def _split(text: str, separator: str, *, strict: bool) -> Iterator[list[str]]:
    return csv.reader(
        io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=strict
    )


def _kind(row: Sequence[str]) -> Kind | None:
    words = {cells.word(cell) for cell in row[:MAX_COLUMNS]}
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


def _table(sheet: str, rows: list[list[str]]) -> Table | None:
    top, width = _header(rows)
    if not width or not (kind := _kind(rows[top])):
        return None
    filled = list(islice(_filled(rows, top), MAX_ROWS + 2))
    if len(filled) > MAX_ROWS + 1:
        raise BadFile(f"The file is over the limit of {MAX_ROWS:,} rows.")
    (number, headings), *body = filled
    if not body:
        raise BadFile(f"There are no {kind} under the header in row {number}.")
    return Table(kind, sheet, number, headings, dict(body))


def _filled(rows: list[list[str]], top: int) -> Iterator[tuple[int, list[str]]]:
    for number, row in enumerate(rows[top:], top + 1):
        if "".join(row[MAX_COLUMNS:]).strip():
            raise BadFile(f"Row {number} is over the limit of {MAX_COLUMNS:,} columns.")
        # A table copied from a chat ends in a code fence.
        if cells.tidy("".join(row)) not in ("", "```"):
            yield number, [cell and cells.tidy(cell) for cell in row[:MAX_COLUMNS]]
