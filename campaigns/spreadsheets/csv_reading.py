"""Reads rows of text from a CSV file, and detects the separator."""

import csv
import io
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from campaigns.support.problems import BadFile

from .headers import known_header, width
from .safe_csv import unguard
from .sheets import MAX_COLUMNS, MAX_FILE_CELLS, TOP_ROWS, Allowance, RowsByNumber

_SEPARATORS = ",;\t|"


def read_csv(text: str) -> Iterator[list[str]]:
    text = _without_blank_end(text)
    # Count the separators first, because one huge row would fill the memory before its cells were counted.
    # The count is halved because a separator inside a quoted cell starts no cell.
    Allowance(MAX_FILE_CELLS, "cells, blank ones included").spend(sum(map(text.count, _SEPARATORS)) // 2)
    file = io.StringIO(text, newline="")
    separator = max(_SEPARATORS, key=lambda each: _fit(_top(file, each)))
    done = 0
    try:
        for row in _split(file, separator, strict=True):
            done += 1
            yield [unguard(cell) if cell.startswith("'") else cell for cell in row]
    except csv.Error as error:
        raise BadFile(f"Row {done + 1}: {_cause(error)}.") from error


def _without_blank_end(text: str) -> str:
    """Drop the blank rows under the table. A spreadsheet program may save a million of them."""
    end = text.find("\n", len(text.rstrip(_SEPARATORS + " \r\n")))
    return text if end < 0 else text[: end + 1]


def _split(file: io.StringIO, separator: str, *, strict: bool) -> Iterator[list[str]]:
    file.seek(0)
    return csv.reader(file, delimiter=separator, skipinitialspace=True, strict=strict)


def _top(file: io.StringIO, separator: str) -> RowsByNumber:
    """Split the first rows by a separator.

    Stop early if a wrong separator makes a cell too long for `csv`.
    """
    rows = {}
    with suppress(csv.Error):
        for number, row in enumerate(islice(_split(file, separator, strict=False), TOP_ROWS), 1):
            rows[number] = row[:MAX_COLUMNS]
    return rows


def _fit(top: RowsByNumber) -> tuple[int, ...]:
    """Rate a separator by the width of the header it finds, or else by how many rows get the same length."""
    if header := known_header(top):
        return (width(top[header]),)
    lengths = Counter(len(row) for row in top.values() if len(row) > 1)
    return (0, *max(((count, length) for length, count in lengths.items()), default=()))


def _cause(error: csv.Error) -> str:
    if "field limit" in str(error):
        return (
            f"a cell is over {csv.field_size_limit():,} characters long, or its quotation mark is not closed"
        )
    if "end of data" in str(error):
        return "a quotation mark is not closed"
    return 'text follows a closing quotation mark. Inside a quoted cell, write "" for "'
