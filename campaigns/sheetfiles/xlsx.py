"""Rows of text from an XLSX workbook, and rows into one."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from typing import Any

from openpyxl import Workbook, load_workbook
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE, WriteOnlyCell
from openpyxl.utils import range_boundaries

from .problems import BadFile, quoted
from .safe_csv import Row

MAX_UNPACKED_MB = 20
# Blank cells count: a workbook of a few bytes can claim billions of them.
MAX_CELLS = 2_000_000
_MERGE = re.compile(rb'mergeCell ref="([A-Z]+\d+:[A-Z]+\d+)"')

# Styles and extensions that openpyxl skips don't change a cell's value.
warnings.filterwarnings("ignore", module="openpyxl")


def read_workbook(data: bytes) -> dict[str, list[list[str]]]:
    """The rows of each visible sheet, by its name."""
    try:
        _check_size(data)
        return _read(data)
    except BadFile:
        raise
    except Exception as error:  # openpyxl has no error of its own for damaged parts.
        raise BadFile("This workbook can't be read. Save it again as XLSX or CSV.") from error


def _check_size(data: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_MB * 2**20:
            raise BadFile(f"Unpacked, this workbook is over the limit of {MAX_UNPACKED_MB} MB.")


def _read(data: bytes) -> dict[str, list[list[str]]]:
    budget = _Budget()
    values, formulas = (_visible_sheets(data, data_only=data_only) for data_only in (True, False))
    sheets: dict[str, list[list[str]]] = {}
    for sheet, as_typed in zip(values, formulas, strict=True):
        rows = sheets.setdefault(sheet.title, [])
        for row, typed in zip(sheet.iter_rows(), as_typed.iter_rows(), strict=True):
            budget.spend(len(row) + 1)
            rows.append([_text(sheet.title, *pair) for pair in zip(row, typed, strict=True)])
        _fill_merged(sheet, rows, budget)
    return sheets


class _Budget:
    cells = MAX_CELLS

    def spend(self, cells: int) -> None:
        self.cells -= cells
        if self.cells < 0:
            raise BadFile(f"This workbook is over the limit of {MAX_CELLS:,} cells, blank ones included.")


def _visible_sheets(data: bytes, *, data_only: bool) -> Iterator[Any]:
    for sheet in load_workbook(io.BytesIO(data), read_only=True, data_only=data_only).worksheets:
        if sheet.sheet_state == "visible":
            sheet.reset_dimensions()  # Some programs state them wrongly.
            yield sheet


def _fill_merged(sheet: Any, rows: list[list[str]], budget: _Budget) -> None:
    """Copy merged cells down.

    A cell merged downwards counts for each of its rows. Read-only openpyxl doesn't list merges.
    """
    with sheet._get_source() as source:
        merges = _MERGE.findall(source.read())
    for merge in merges:
        column, top, _, bottom = range_boundaries(merge.decode())
        if top <= len(rows) and column <= len(rows[top - 1]):
            for row in rows[top:bottom]:
                budget.spend(column)
                row += [""] * (column - len(row))
                row[column - 1] = rows[top - 1][column - 1]


def _text(title: str, cell: Any, typed: Any) -> str:
    if cell.value is not None:
        return str(cell.value)
    if typed.data_type == "f" and cell.data_type == "n":
        raise BadFile(
            f"Sheet {quoted(title)}, row {typed.row}, column {typed.column_letter}: the formula has no "
            "stored result. Open the file in a spreadsheet and save it again."
        )
    return ""


def write_workbook(title: str, rows: Iterable[Row]) -> bytes:
    book = Workbook(write_only=True)
    sheet = book.create_sheet(title)
    sheet.freeze_panes = "B2"
    sheet.column_dimensions["A"].width = 28
    for row in rows:
        sheet.append([_text_cell(sheet, value) if isinstance(value, str) else value for value in row])
    book.save(file := io.BytesIO())
    return file.getvalue()


def _text_cell(sheet: Any, text: str) -> Any:
    cell = WriteOnlyCell(sheet, ILLEGAL_CHARACTERS_RE.sub("", text))
    cell.data_type = "s"  # Or openpyxl would store "=1+1" as a formula.
    cell.quotePrefix = text.startswith(("=", "+", "-", "@"))
    return cell
