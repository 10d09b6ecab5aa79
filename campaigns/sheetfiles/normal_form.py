"""What a file says, without a campaign: the same text however it was saved."""

import json
from collections.abc import Iterator
from functools import partial

from .. import limits
from . import cells
from .columns import CHARACTER_COLUMNS, SKILL_COLUMNS, Column
from .lines import read_lines
from .tables import Table

_read_either = partial(
    cells.number,
    within=(min(*limits.SCORE_RANGE, *limits.LEVEL_RANGE), max(*limits.SCORE_RANGE, *limits.LEVEL_RANGE)),
)


def normal_form(table: Table) -> tuple[list[str], list[str]]:
    """A JSON object for each row, and the headings that were left out."""
    columns = SKILL_COLUMNS if table.kind == "skills" else (*CHARACTER_COLUMNS, *_number_columns(table))
    lines, unknown = read_lines(table, columns)
    shown = []
    for line in lines:
        values = {
            cells.word(column.heading): cells.word(value)
            if column.field in ("primary", "secondary")
            else value
            for column, value in line.values.items()
        }
        row = {table.kind.removesuffix("s"): line.name, **dict(sorted(values.items()))}
        shown.append(json.dumps(row, ensure_ascii=False))
    return shown, unknown


def _number_columns(table: Table) -> Iterator[Column]:
    """Pick the columns that hold numbers.

    With no campaign to name its attributes and skills, any column but one of text may be one.
    """
    fixed = {word for column in CHARACTER_COLUMNS for word in column.spellings}
    for index, heading in enumerate(table.headings):
        texts = [row[index] for row in table.rows.values() if index < len(row) and row[index]]
        if heading and cells.word(heading) not in fixed and (not texts or any(map(cells.is_number, texts))):
            yield Column(heading, "numbers", _read_either)
