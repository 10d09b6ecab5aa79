"""A file's contents as JSON lines, read without a campaign. The file's format makes no difference to them."""

import json
from dataclasses import asdict
from typing import Any

from campaigns.support.attribute_names import spelt_out
from campaigns.support.formulas import read_formula

from . import cells
from .choices import NEW, SKILLS, Choices
from .columns import WEAPONS, Column
from .existing import Existing
from .opening import Spreadsheet
from .reading import Reading
from .review import Review
from .weapons import WrittenWeapon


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
        return [_weapon(each) for each in value]
    return value


def _weapon(weapon: WrittenWeapon) -> dict[str, Any]:
    """List a weapon's own dice and bonus, and its whole formula if that says more."""
    fields = dict(weapon.fields)
    formula = read_formula(fields["formula"])
    own = asdict(formula.dice[0]) if formula.dice else {"count": 0, "sides": 0, "keep": None}
    if len(formula.dice) == 1 and not formula.names:
        del fields["formula"]
    return {"name": weapon.name, **own, "bonus": formula.bonus, **fields, "skill": weapon.skill}
