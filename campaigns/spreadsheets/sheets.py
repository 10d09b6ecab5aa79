"""A sheet of a CSV or XLSX file as rows of text, and the limits on its size."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from campaigns.support.problems import TooLarge, quoted

MAX_MB = 10
# Limits for one sheet.
MAX_ROWS = 5000
MAX_COLUMNS = 1200
# Limits for all of a file's sheets. Blank rows and cells count, since a tiny workbook can claim billions.
MAX_FILE_ROWS = 20_000
MAX_FILE_COLUMNS = 2000
MAX_FILE_CELLS = 500_000
# A workbook's shared string counts once for every cell that uses it.
MAX_FILE_CHARACTERS = 10_000_000
# The header is looked for in this many rows at the top.
TOP_ROWS = 30

# The rows that are not blank, by row number (from 1). Each row ends with its last filled cell.
RowsByNumber = dict[int, list[str]]


class Allowance:
    """Counts towards a limit, and refuses the file once the limit is passed."""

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
    # Rows are parsed as they are consumed.
    rows: Iterator[list[str]]
    # From a quick scan of a workbook's XML, which is slow to parse: a lower bound on the rows that hold a
    # value, and the number of a row that has more than MAX_COLUMNS columns.
    filled_rows: int = 0
    wide_row: int | None = None


@dataclass
class Sheet:
    # Empty for a CSV file.
    name: str
    rows: RowsByNumber = field(default_factory=dict)
    # False if only the top rows were read, because the sheet is unlikely to be imported.
    is_whole: bool = False
    # The number of columns in the longest row.
    width: int = 0
    # Why the sheet can't be imported, or empty.
    problem: str = ""
    # True if the rows were made from stat blocks, and so are NPCs with printed totals.
    is_stat_blocks: bool = False
    # What was seen in the stat blocks and not put into a row.
    notes: list[str] = field(default_factory=list)

    @property
    def top(self) -> RowsByNumber:
        return {number: self.rows[number] for number in range(1, TOP_ROWS + 1) if number in self.rows}

    def place(self, row: int) -> str:
        return f"Sheet {quoted(self.name)}, row {row}" if self.name else f"Row {row}"

    def about(self, sentence: str) -> str:
        """Prefix a message with the sheet's name, if the sheet has one."""
        return f"Sheet {quoted(self.name)}: {sentence}" if self.name else sentence
