"""Rows of text from an XLSX workbook, parsed only as far as they are asked for.

This runs openpyxl's readers one by one. `load_workbook` may parse every sheet just to learn its size,
and has to be called twice to tell an empty cell from a formula with no result.
"""

import io
import re
import warnings
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from openpyxl.reader.excel import ExcelReader
from openpyxl.styles.stylesheet import apply_stylesheet
from openpyxl.utils import get_column_letter, range_boundaries
from openpyxl.worksheet._reader import FORMULA_TAG, INLINE_STRING, WorkSheetParser
from openpyxl.xml.constants import SHARED_STRINGS, SHEET_MAIN_NS
from openpyxl.xml.functions import iterparse

from campaigns.support.problems import BadFile, quoted

from .sheets import MAX_FILE_CELLS, Allowance, Source
from .xlsx_limits import (
    MAX_ELEMENTS,
    MAX_READ_ELEMENTS,
    MAX_SHEETS,
    MAX_UNPACKED_MB,
    Archive,
    MeteredXml,
    filled_rows,
    wide_row,
    without_blanks,
)

_MERGE = re.compile(rb'mergeCell ref="([A-Z]+\d+:[A-Z]+\d+)"')

# Styles and extensions that openpyxl skips don't change a cell's value.
warnings.filterwarnings("ignore", module="openpyxl")


def read_workbook(data: bytes) -> list[Source]:
    """Return the visible sheets."""
    with _refusing_damage():
        return list(_Book(data).sheets())


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except BadFile:
        raise
    except Exception as error:  # openpyxl has no error of its own for damaged parts.
        raise BadFile("This workbook can't be read. Save it again as XLSX or CSV.") from error


class _Book:
    def __init__(self, data: bytes) -> None:
        self.archive = Archive(data)
        self.elements = Allowance(
            MAX_READ_ELEMENTS, f"XML elements, which is about {MAX_READ_ELEMENTS // 2:,} filled cells"
        )
        self.merged_cells = Allowance(MAX_FILE_CELLS, "merged cells")
        self.reader = ExcelReader(io.BytesIO(data), read_only=True, keep_links=False)
        self.reader.archive = self.archive
        self.reader.read_manifest()
        self.reader.read_workbook()
        Allowance(MAX_SHEETS, "sheets").spend(len(self.reader.parser.sheets))
        apply_stylesheet(self.archive, self.reader.wb)
        part = self.reader.package.find(SHARED_STRINGS)
        self.texts = _SharedTexts(self.archive.unmeasured(part.PartName[1:]) if part else b"", self.elements)

    def sheets(self) -> Iterator[Source]:
        # Several sheets can name one part of the archive.
        unpacked = Allowance(MAX_UNPACKED_MB * 2**20, "bytes, unpacked")
        for sheet, link in self.reader.parser.find_sheets():
            has_cells = "chartsheet" not in link.Type and link.target in self.reader.valid_files
            if has_cells and sheet.state == "visible":
                xml = self.archive.unmeasured(link.target)
                unpacked.spend(len(xml))
                xml = without_blanks(xml)
                yield Source(sheet.name, self._rows(sheet.name, xml), filled_rows(xml), wide_row(xml))

    def _rows(self, title: str, xml: bytes) -> Iterator[list[str]]:
        with _refusing_damage():
            yield from self._merged_down(self._own_rows(title, xml), xml)

    def _own_rows(self, title: str, xml: bytes) -> Iterator[list[str]]:
        book, source, last = self.reader.wb, MeteredXml(xml, self.elements), 0
        parser = _Parser(source, self.texts, True, book.epoch, book._date_formats, book._timedelta_formats)
        for number, cells in parser.parse():
            source.start_next_item()
            width = max((cell["column"] for cell in cells), default=0)
            if number > last:
                yield from ([] for _ in range(last + 1, number))
                row, last = [""] * width, number
                for cell in cells:
                    row[cell["column"] - 1] = _text(title, cell)
                yield row

    def _merged_down(self, rows: Iterator[list[str]], xml: bytes) -> Iterator[list[str]]:
        """Copy a cell that is merged downwards into each of its rows."""
        starts = defaultdict(list)
        for merge in _MERGE.findall(xml)[:MAX_ELEMENTS]:
            column, top, _, bottom = range_boundaries(merge.decode())
            starts[top].append((column, bottom))
        merges: list[tuple[int, int, str]] = []
        for number, row in enumerate(rows, 1):
            merges = merges and [merge for merge in merges if number <= merge[1]]
            for column, _, text in merges:
                self.merged_cells.spend(1)
                row += [""] * (column - len(row))
                row[column - 1] = text
            if number in starts:
                merges += [(at, bottom, row[at - 1]) for at, bottom in starts[number] if at <= len(row)]
            yield row


class _SharedTexts:
    """A workbook's shared strings, which cells refer to by number. They are parsed only as far as needed."""

    def __init__(self, xml: bytes, elements: Allowance) -> None:
        self._texts: list[str] = []
        self._source = MeteredXml(xml, elements)
        self._nodes = iterparse(self._source)

    def __getitem__(self, number: int) -> str:
        while len(self._texts) <= number:
            _, node = next(self._nodes)
            if node.tag == f"{{{SHEET_MAIN_NS}}}si":
                self._texts.append(_content(node).replace("x005F_", ""))
                self._source.start_next_item()
                node.clear()
        return self._texts[number]


class _Parser(WorkSheetParser):
    def parse_cell(self, element: Any) -> dict[str, Any]:
        if (text := element.find(INLINE_STRING)) is not None:
            element.remove(text)
        cell = super().parse_cell(element)
        if text is not None:
            cell["value"] = _content(text)
        cell["is_formula"] = element.find(FORMULA_TAG) is not None
        return cell


def _content(text: Any) -> str:
    """Join a text's plain and formatted parts. openpyxl's `Text` would also parse every part's font."""
    parts = (text, *text.findall(f"{{{SHEET_MAIN_NS}}}r"))
    return "".join(part.findtext(f"{{{SHEET_MAIN_NS}}}t", "") for part in parts)


def _text(title: str, cell: dict[str, Any]) -> str:
    if cell["value"] is not None:
        return str(cell["value"])
    if cell["is_formula"] and cell["data_type"] == "n":
        raise BadFile(
            f"Sheet {quoted(title)}, row {cell['row']}, column {get_column_letter(cell['column'])}: "
            "the formula has no stored result. Open the file in a spreadsheet and save it again."
        )
    return ""
