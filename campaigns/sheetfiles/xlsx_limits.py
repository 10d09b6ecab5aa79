"""Measures a workbook's XML before openpyxl parses it, which takes a hundred times as long."""

import io
import re
import zipfile
from dataclasses import dataclass
from itertools import islice
from typing import IO, Any

from openpyxl.utils import column_index_from_string

from .problems import BadFile
from .sheets import MAX_COLUMNS, MAX_ROWS

MAX_UNPACKED_MB = 50
MAX_SHEETS = 100
# Blank cells count: a workbook of a few bytes can claim billions of them.
MAX_CELLS = 2_000_000
# A text counts in every cell that shares it.
MAX_CHARACTERS = 20_000_000
# XML elements: of styles and the like, and of any one row.
MAX_ELEMENTS = 50_000
# Of the shared texts that are read, each of which takes at least two.
MAX_TEXT_ELEMENTS = 250_000

_VALUE = rb"<(?:\w{1,20}:)?(?:v|t(?: [^<>]*)?)>[^<]"
_FILLED_ROW = re.compile(_VALUE + rb".*?(?:row>|\Z)", re.DOTALL)
_FAR_CELL = re.compile(rb' r="([A-Z]{3})(\d{1,7})"[^<>]{0,200}>(?:<(?:\w{1,20}:)?is>)?' + _VALUE)


@dataclass
class Allowance:
    left: int
    # Such as "100 sheets".
    limit: str

    def spend(self, amount: int) -> None:
        self.left -= amount
        if self.left < 0:
            raise BadFile(f"This workbook is over the limit of {self.limit}.")


class Budget:
    """What is left of each limit for one workbook."""

    def __init__(self) -> None:
        self.sheets = Allowance(MAX_SHEETS, f"{MAX_SHEETS} sheets")
        self.sheet_bytes = Allowance(MAX_UNPACKED_MB * 2**20, f"{MAX_UNPACKED_MB} MB, unpacked")
        cells = f"{MAX_CELLS:,} cells, blank ones included"
        self.cells = Allowance(MAX_CELLS, cells)
        self.sheet_elements = Allowance(MAX_CELLS, cells)
        self.characters = Allowance(MAX_CHARACTERS, f"{MAX_CHARACTERS:,} characters")


class Archive(zipfile.ZipFile):
    """A workbook that refuses to open more than openpyxl can load at once."""

    def __init__(self, data: bytes) -> None:
        super().__init__(io.BytesIO(data))
        if sum(part.file_size for part in self.infolist()) > MAX_UNPACKED_MB * 2**20:
            raise BadFile(f"Unpacked, this workbook is over the limit of {MAX_UNPACKED_MB} MB.")
        self._elements = _some("styles, names and settings")

    def open(self, name: Any, *args: Any, **kwargs: Any) -> IO[bytes]:
        xml = self.unmeasured(name)
        self._elements.spend(elements(xml))
        return io.BytesIO(xml)

    def unmeasured(self, name: str) -> bytes:
        with super().open(name) as part:
            return part.read(self.getinfo(name).file_size)


class Metered(io.BytesIO):
    """XML that refuses to be read far without a `rest`."""

    def __init__(self, xml: bytes, what: str, most: int = MAX_ELEMENTS) -> None:
        super().__init__(xml)
        self._what, self._most = what, most
        self.rest()

    def rest(self) -> None:
        self._elements = _some(self._what, self._most)

    def read(self, size: int | None = -1, /) -> bytes:
        part = super().read(size)
        self._elements.spend(elements(part))
        return part


def elements(xml: bytes) -> int:
    return xml.count(b"<") - xml.count(b"</")


def filled_rows(xml: bytes) -> int:
    """Count a sheet's rows that hold a value, up to well over the limit."""
    return sum(1 for _ in islice(_FILLED_ROW.finditer(xml), 2 * MAX_ROWS))


def wide_row(xml: bytes) -> int | None:
    """Find the first row with a value beyond the last column."""
    cells = _FAR_CELL.finditer(xml)
    return next((int(at[2]) for at in cells if column_index_from_string(at[1].decode()) > MAX_COLUMNS), None)


def _some(what: str, most: int = MAX_ELEMENTS) -> Allowance:
    return Allowance(most, f"{most:,} {what}. Save the table alone as CSV")
