"""A sheet of a CSV or XLSX file, before anyone has said what it holds, and how large one may be."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from campaigns.support.problems import TooLarge, quoted

MAX_MB = 10
# Of one sheet.
MAX_ROWS = 5000
MAX_COLUMNS = 1200
# Of all that is read of a file's sheets. Blank ones count, as a few bytes of a workbook can claim billions.
MAX_FILE_ROWS = 20_000
MAX_FILE_COLUMNS = 2000
MAX_FILE_CELLS = 500_000
# A workbook's text counts in every cell that shares it.
MAX_FILE_CHARACTERS = 10_000_000
# The header is among these.
TOP_ROWS = 30

# Those that hold anything, by the number that a spreadsheet shows. Each ends with its last filled cell.
Rows = dict[int, list[str]]


class Allowance:
    """What is left of a limit on a whole file."""

    def __init__(self, limit: int, noun: str) -> None:
        self._left, self._limit = limit, f"{limit:,} {noun}"

    def spend(self, amount: int) -> None:
        self._left -= amount
        if self._left < 0:
            raise TooLarge(
                f"This file is over the limit of {self._limit}. "
                "Copy the rows and columns that you need into a new CSV file."
            )


@dataclass(frozen=True)
class Source:
    """A sheet that has yet to be parsed."""

    name: str
    # Parsed as they are asked for.
    rows: Iterator[list[str]]
    # What a glance showed, for rows that are slow to parse: at least this many hold a value,
    # and this is the number of one that has a value beyond the last column.
    filled_rows: int = 0
    wide_row: int | None = None


@dataclass
class Sheet:
    # A CSV file's only sheet has none.
    name: str
    rows: Rows = field(default_factory=dict)
    # Of one that nobody seems to want, only the top rows are read.
    is_whole: bool = False
    # How many columns its longest row has.
    width: int = 0
    # Why it can't be imported.
    problem: str = ""

    @property
    def top(self) -> Rows:
        return {number: self.rows[number] for number in range(1, TOP_ROWS + 1) if number in self.rows}

    def place(self, row: int) -> str:
        return f"Sheet {quoted(self.name)}, row {row}" if self.name else f"Row {row}"

    def about(self, sentence: str) -> str:
        """Say which sheet a message is about."""
        return f"Sheet {quoted(self.name)}: {sentence}" if self.name else sentence
