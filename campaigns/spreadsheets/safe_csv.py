"""Writes CSV whose text cells a spreadsheet program won't run as formulas."""

import codecs
import csv
import io
import re
from collections.abc import Iterable, Iterator
from itertools import islice

CellValues = Iterable[object]

# Leading apostrophes are matched too, so that text that starts with '= survives export and import.
_FORMULA = re.compile(r"'*(\s*[=+\-@]|[\t\r])")


def guard(text: str) -> str:
    return f"'{text}" if _FORMULA.match(text) else text


def unguard(text: str) -> str:
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text


def csv_chunks(rows: Iterable[CellValues]) -> Iterator[bytes]:
    """Write UTF-8 CSV with the byte-order mark that Excel needs.

    Pass numbers as numbers, and None as blank.
    """
    yield codecs.BOM_UTF8
    guarded = ([guard(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    while batch := list(islice(guarded, 500)):
        text = io.StringIO()
        csv.writer(text).writerows(batch)
        yield text.getvalue().encode()
