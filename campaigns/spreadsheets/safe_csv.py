"""CSV in which a spreadsheet finds no formula."""

import codecs
import csv
import io
import re
from collections.abc import Iterable, Iterator
from itertools import islice

Row = Iterable[object]

# Apostrophes are matched too, so that a text that already starts with '= comes back as it was.
_FORMULA = re.compile(r"'*(\s*[=+\-@]|[\t\r])")


def guard(text: str) -> str:
    return f"'{text}" if _FORMULA.match(text) else text


def unguard(text: str) -> str:
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text


def csv_chunks(rows: Iterable[Row]) -> Iterator[bytes]:
    """Write CSV in UTF-8, with the mark that Excel needs. Pass numbers as numbers; None is an empty cell."""
    yield codecs.BOM_UTF8
    guarded = ([guard(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    while batch := list(islice(guarded, 500)):
        text = io.StringIO()
        csv.writer(text).writerows(batch)
        yield text.getvalue().encode()
