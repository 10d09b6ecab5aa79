"""A file's contents as JSON lines, read without a campaign. The file's format makes no difference to them."""

import json
from typing import Any

from . import cells
from .attributes import spelt_out
from .choices import NEW, SKILLS, Choices
from .columns import WEAPONS, Column
from .existing import Existing
from .opening import Spreadsheet
from .reading import Reading
from .review import Review


class NormalForm(Review):
    def __init__(self, file: Spreadsheet, choices: list[Choices]) -> None:
        # A JSON object for each row.
        self.lines: list[str] = []
        super().__init__(Existing.of(None), file, choices)

    def take(self, reading: Reading) -> None:
        noun = "skill" if reading.kind == SKILLS else "character"
        for parsed in self.read(reading):
            values = {each.key: _value(each, value, reading.choices) for each, value in parsed.values.items()}
            self.lines.append(
                json.dumps({noun: parsed.name, **dict(sorted(values.items()))}, ensure_ascii=False)
            )


def _value(column: Column, value: Any, choices: Choices) -> Any:
    if column.field in ("primary", "secondary"):
        answer = choices.attributes.get(cells.word(value), NEW)
        return cells.word(spelt_out(value if answer == NEW else answer))
    if column is WEAPONS:
        return [{"name": each.name, **each.fields, "skill": each.skill} for each in value]
    return value
