"""Measures a workbook's XML before openpyxl parses it, which takes a hundred times as long."""

import io
import re
import zipfile
from itertools import islice
from typing import IO, Any

from openpyxl.utils import column_index_from_string

from campaigns.support.problems import BadFile

from .sheets import MAX_COLUMNS, MAX_ROWS, Allowance

MAX_UNPACKED_MB = 30
MAX_SHEETS = 100
# The most XML elements in a workbook's styles and settings, and in any one row.
MAX_ELEMENTS = 50_000
# The most XML elements in all the rows and shared strings that are read. A cell or a string takes two.
MAX_READ_ELEMENTS = 400_000

# A cell or row that has only formatting. Cells and rows state their positions, so dropping one moves no
# other.
_BLANK_CELL = re.compile(rb'(?:<c r="[^<>]{1,200}/>)++')
_BLANK_ROW = re.compile(rb'<row r="[^<>]{1,400}(?:/>|></row>)')
_VALUE = rb"<(?:\w{1,20}:)?(?:v|t(?: [^<>]*)?)>[^<]"
_FILLED_ROW = re.compile(_VALUE + rb".*?(?:row>|\Z)", re.DOTALL)
_FAR_CELL = re.compile(rb' r="([A-Z]{3})(\d{1,7})"[^<>]{0,200}>(?:<(?:\w{1,20}:)?is>)?' + _VALUE)


class Archive(zipfile.ZipFile):
    """A workbook's zip file, which refuses to open more XML than openpyxl can load quickly."""

    def __init__(self, data: bytes) -> None:
        super().__init__(io.BytesIO(data))
        if sum(part.file_size for part in self.infolist()) > MAX_UNPACKED_MB * 2**20:
            raise BadFile(f"Unpacked, this workbook is over the limit of {MAX_UNPACKED_MB} MB.")
        self._elements = Allowance(MAX_ELEMENTS, "styles, names and settings")

    def open(self, name: Any, *args: Any, **kwargs: Any) -> IO[bytes]:
        xml = self.unmeasured(name)
        self._elements.spend(elements(xml))
        return io.BytesIO(xml)

    def unmeasured(self, name: str) -> bytes:
        with super().open(name) as part:
            return part.read(self.getinfo(name).file_size)


class MeteredXml(io.BytesIO):
    """An XML stream that limits the elements read: in all, and since the last call of `start_next_item`."""

    def __init__(self, xml: bytes, allowance: Allowance) -> None:
        super().__init__(xml)
        self._in_all = allowance
        self.start_next_item()

    def start_next_item(self) -> None:
        self._in_one_place = Allowance(MAX_ELEMENTS, "cells and formats in one place")

    def read(self, size: int | None = -1, /) -> bytes:
        part = super().read(size)
        self._in_one_place.spend(elements(part))
        self._in_all.spend(elements(part))
        return part


def without_blanks(xml: bytes) -> bytes:
    return _BLANK_ROW.sub(b"", _BLANK_CELL.sub(b"", xml))


def elements(xml: bytes) -> int:
    return xml.count(b"<") - xml.count(b"</")


def filled_rows(xml: bytes) -> int:
    """Count a sheet's rows that hold a value, stopping at twice the limit."""
    return sum(1 for _ in islice(_FILLED_ROW.finditer(xml), 2 * MAX_ROWS))


def wide_row(xml: bytes) -> int | None:
    """Return the number of the first row that has a value beyond MAX_COLUMNS."""
    cells = _FAR_CELL.finditer(xml)
    return next((int(at[2]) for at in cells if column_index_from_string(at[1].decode()) > MAX_COLUMNS), None)
