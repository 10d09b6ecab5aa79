"""Opens a CSV or XLSX file or a text of stat blocks, and reads the sheets that may be imported."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import PurePath
from statistics import median

from campaigns.models import Campaign
from campaigns.support.problems import BadFile, TooLarge

from . import cells, stat_blocks
from .csv_reading import read_csv
from .encodings import Encoding, decode
from .headers import known_header, width
from .sheets import (
    MAX_COLUMNS,
    MAX_FILE_CELLS,
    MAX_FILE_CHARACTERS,
    MAX_FILE_COLUMNS,
    MAX_FILE_ROWS,
    MAX_MB,
    MAX_ROWS,
    TOP_ROWS,
    Allowance,
    RowsByNumber,
    Sheet,
    Source,
)

TOO_BIG = f"A file of skills or characters is at most {MAX_MB} MB."
TOO_LONG = f"It is over the limit of {MAX_ROWS:,} rows."
# Cells that hold no data: a Markdown table's code fence and rule, and the "sep=" line of some programs.
_NO_DATA = re.compile(r"(```\w*|:?-{3,}:?|sep=.?)?")
_NO_JSON = (
    "JSON from other tools isn't read. Skills and characters are read from a CSV or XLSX file, "
    "with a row for each, under headings such as Name, HP and AC."
)
_JSON = re.compile(r'\s*(\[\s*)*\{\s*"|\s*\[\s*["\[]')


@dataclass(frozen=True)
class Spreadsheet:
    name: str
    sheets: list[Sheet]
    # None for a workbook.
    encoding: Encoding | None = None

    def require_fit(self, campaign: Campaign) -> None:
        if self.sheets[0].is_stat_blocks and campaign.ruleset != stat_blocks.RULESET:
            raise BadFile("These are stat blocks, whose numbers fit only a d20 campaign.")


def open_spreadsheet(
    data: bytes,
    name: str = "",
    *,
    encoding: str | None = None,
    is_wanted: Callable[[int, str], bool] = lambda index, name: False,
) -> Spreadsheet:
    """Read the top of every sheet, and the rest of the sheets that are likely to be imported.

    Those are the sheets with a recognised header (or else the first sheet), and any for which `is_wanted`
    returns true.
    """
    _check(data)
    if data.startswith(b"PK\x03\x04"):
        from .xlsx_reading import read_workbook

        sources, found_encoding = read_workbook(data), None
    else:
        text, found_encoding = decode(data, encoding)
        if _JSON.match(text[:1000]):
            raise BadFile(_NO_JSON)
        if PurePath(name).suffix.lower() not in (".csv", ".tsv") and not _is_table(text):
            return Spreadsheet(name, [stat_blocks.read_blocks(text)], found_encoding)
        sources = [Source("", read_csv(text))]
    reader = _Reader()
    started = [(source, reader.start(source)) for source in sources]
    started = [(source, sheet) for source, sheet in started if sheet.rows or sheet.problem]
    if not started:
        raise BadFile(f"The file is empty, at least in its first {TOP_ROWS} rows.")
    headed = [index for index, (_, sheet) in enumerate(started) if known_header(sheet.top)] or [0]
    for index, (source, sheet) in enumerate(started):
        if index in headed or is_wanted(index, sheet.name):
            reader.finish(source, sheet)
    return Spreadsheet(name, [sheet for _, sheet in started], found_encoding)


def _check(data: bytes) -> None:
    if len(data) > MAX_MB * 2**20:
        raise BadFile(TOO_BIG)
    if not data.strip():
        raise BadFile("The file is empty.")
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise BadFile("This is an old or password-protected Excel file. Save it as plain XLSX or CSV.")
    if data.startswith(b"\x1f\x8b"):
        raise BadFile("This file is packed with gzip. Unpack it, and choose the CSV or XLSX file inside.")


def _is_table(text: str) -> bool:
    """Tell a table from stat blocks and from prose. Under its header, a table may hold stat blocks."""
    anchor = stat_blocks.first_line(text)
    top: RowsByNumber = {}
    with suppress(BadFile):
        top.update(enumerate(islice(read_csv(text[: stat_blocks.MAX_BLOCK]), TOP_ROWS), 1))
    header = known_header(top)
    if anchor is not None:
        return bool(header and header <= anchor and width(top[header]) > 1)
    # A table's rows start with a name, where prose has a sentence.
    words = [len(row[0].split()) for row in top.values() if row]
    return bool(header) or not words or median(words) < 5


class _Reader:
    """Reads rows into a file's sheets, and enforces the limits that apply to the file as a whole."""

    def __init__(self) -> None:
        self._rows = Allowance(MAX_FILE_ROWS, "rows, blank ones included")
        self._columns = Allowance(MAX_FILE_COLUMNS, "columns in all its sheets")
        self._cells = Allowance(MAX_FILE_CELLS, "cells, blank ones included")
        self._characters = Allowance(MAX_FILE_CHARACTERS, "characters")

    def start(self, source: Source) -> Sheet:
        sheet = Sheet(source.name)
        self._read(source, sheet, 1, TOP_ROWS)
        return sheet

    def finish(self, source: Source, sheet: Sheet) -> None:
        sheet.is_whole = True
        if source.filled_rows > MAX_ROWS + TOP_ROWS + 1:
            sheet.problem = sheet.about(TOO_LONG)
        elif source.wide_row:
            sheet.problem = _too_wide(sheet, source.wide_row)
        elif not sheet.problem:
            self._read(source, sheet, TOP_ROWS + 1, None)

    def _read(self, source: Source, sheet: Sheet, first: int, count: int | None) -> None:
        """Add rows to a sheet.

        A problem with this sheet alone is only recorded, as the GM may leave it out.
        """
        try:
            for number, row in enumerate(islice(source.rows, count), first):
                self._add(sheet, number, row)
        except TooLarge:
            raise
        except BadFile as error:
            sheet.problem = str(error)

    def _add(self, sheet: Sheet, number: int, row: list[str]) -> None:
        self._characters.spend(sum(map(len, row)))
        length = next((at + 1 for at in reversed(range(len(row))) if row[at].strip()), 0)
        if length > MAX_COLUMNS:
            raise BadFile(_too_wide(sheet, number))
        self._rows.spend(1)
        self._cells.spend(len(row))
        if length > sheet.width:
            self._columns.spend(length - sheet.width)
            sheet.width = length
        if any(not _NO_DATA.fullmatch(cells.tidy(cell)) for cell in set(row)):
            sheet.rows[number] = row[:length]
        if len(sheet.rows) > MAX_ROWS + TOP_ROWS:
            raise BadFile(sheet.about(TOO_LONG))


def _too_wide(sheet: Sheet, row: int) -> str:
    return f"{sheet.place(row)} is over the limit of {MAX_COLUMNS:,} columns."
