"""A file's contents as JSON lines, read without a campaign. The file's format makes no difference to them."""

import json
from dataclasses import asdict
from typing import Any

from campaigns.support.attribute_names import spelt_out
from campaigns.support.formulas import read_formula

from . import cells
from .choices import NEW, SKILLS, Choices
from .columns import ACTIONS, DAMAGE, DESCRIPTION, NOTES, NPC, TO_HIT, WEAPONS, Column
from .existing import Existing
from .numbers import Score
from .opening import Spreadsheet
from .parsing import ParsedRow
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
            values = _long_values(parsed, reading) | values
            if parsed.long.not_taken:
                self.notes.append(f"Not taken for {parsed.name}: {'; '.join(parsed.long.not_taken)}.")
            self.lines.append(
                json.dumps({noun: parsed.name, **dict(sorted(values.items()))}, ensure_ascii=False)
            )


def _value(column: Column, value: Any, choices: Choices) -> Any:
    if column.field in ("primary", "secondary"):
        answer = choices.attributes.get(cells.word(value), NEW)
        return cells.word(spelt_out(value if answer == NEW else answer))
    return value.modifier if isinstance(value, Score) else value


def _long_values(parsed: ParsedRow, reading: Reading) -> dict[str, Any]:
    long = parsed.long
    values: dict[str, Any] = {cells.word(name): total for name, total in long.skills.items()}
    values.pop("character", None)
    values |= {f"{cells.word(spelt_out(name))} save": total for name, total in long.saves.items()}
    if any(reading.indexes_of(each.field) for each in (WEAPONS, DAMAGE, TO_HIT, ACTIONS)):
        values[WEAPONS.key] = [_weapon(each) for each in long.weapons]
    if long.prose is not None:
        values[DESCRIPTION.key if parsed.values.get(NPC) else NOTES.key] = long.prose
    return values


def _weapon(weapon: WrittenWeapon) -> dict[str, Any]:
    """List a weapon's first dice, its bonus and its damage, and the rest of what the file says of it."""
    fields = weapon.fields | {"damage": weapon.fields["formula"]}
    if weapon.total is not None:
        fields["to_hit"] = weapon.total
    formula = read_formula(fields["formula"])
    own = asdict(formula.dice[0]) if formula.dice else {"count": 0, "sides": 0, "keep": None}
    if len(formula.dice) == 1 and not formula.names:
        del fields["formula"]
    return {"name": weapon.name, **own, "bonus": formula.bonus, **fields, "skill": weapon.skill}
