"""A sheet of a CSV or XLSX file, before its rows are read, and how large one may be."""

from collections.abc import Iterator
from dataclasses import dataclass

MAX_MB = 2
MAX_ROWS = 2000
MAX_COLUMNS = 1200


@dataclass(frozen=True)
class Sheet:
    name: str
    # Parsed as they are asked for.
    rows: Iterator[list[str]]
    # What a glance showed, for rows that are slow to parse: at least this many hold a value,
    # and this is the number of one that has a value beyond the last column.
    filled_rows: int = 0
    wide_row: int | None = None
