"""A sheet's rows under their headings."""

from itertools import islice

from django.utils.text import normalize_newlines

from campaigns.support.problems import quoted

from . import cells
from .sheets import TOP_ROWS, Sheet

# How many of a column's cells a guess looks at.
_SAMPLE = 100
# A smaller sample, for the guesses that are tried on every column.
_GLANCE = 10
_HEADING_LENGTH = 100


class Table:
    def __init__(self, sheet: Sheet, header_row: int) -> None:
        """With a `header_row` of 0 there is no header, and the headings are empty."""
        self.sheet, self.header_row = sheet, header_row
        self.rows = {number: row for number, row in sheet.rows.items() if number > header_row}
        headed = [sheet.rows[header_row]] if header_row else self.rows.values()
        width = max(map(len, headed), default=0)
        self.headings = [self.cell(header_row, index)[:_HEADING_LENGTH] for index in range(width)]
        self._samples: dict[tuple[int, int], list[str]] = {}

    def cell(self, row: int, column: int) -> str:
        texts = self.sheet.rows.get(row, ())
        return cells.tidy(texts[column]) if column < len(texts) and texts[column] else ""

    def text(self, row: int, column: int) -> str:
        """Return a cell with its line breaks."""
        texts = self.sheet.rows.get(row, ())
        return normalize_newlines(texts[column]).strip() if column < len(texts) else ""

    def sample(self, column: int, size: int = _SAMPLE) -> list[str]:
        """Return a column's first cells that hold a value."""
        if (column, size) not in self._samples:
            filled = (number for number, row in self.rows.items() if column < len(row) and row[column])
            texts = (self.cell(number, column) for number in islice(filled, size))
            self._samples[column, size] = [text for text in texts if not cells.is_blank(text)]
        return self._samples[column, size]

    def glance(self, column: int) -> list[str]:
        return self.sample(column, _GLANCE)

    def texts(self, column: int, size: int = _SAMPLE) -> list[str]:
        """Return what `sample` does, with the line breaks."""
        filled = (number for number, row in self.rows.items() if column < len(row) and row[column])
        texts = (self.text(number, column) for number in islice(filled, size))
        return [text for text in texts if not cells.is_blank(text)]

    def turned(self, column: int) -> "Table":
        """Transpose the table's top left corner, so that `column` becomes the header."""
        rows = list(islice(self.rows, TOP_ROWS))
        turned = {at + 1: [self.cell(row, column + at) for row in rows] for at in range(TOP_ROWS)}
        return Table(Sheet(self.sheet.name, turned), header_row=1)

    def label(self, column: int) -> str:
        """Name a column in a message: by its heading, or else its number."""
        heading = self.headings[column] if column < len(self.headings) else ""
        return quoted(heading) if heading else str(column + 1)

    def place(self, row: int, column: int) -> str:
        if self.sheet.is_stat_blocks:
            return f"Stat block {row - self.header_row}, {self.headings[column]}"
        return f"{self.sheet.place(row)}, column {self.label(column)}"
