"""Shows how a roll's dice add up: as a plain sum, or as a free roll that is more than a sum."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice

from rolls.rules.notation import FreeRoll, Term
from rolls.rules.notation.rolling import PLACES
from rolls.rules.notation.workings import Working, fate_value
from rolls.rules.values import Die, Result
from rolls.wording import figure, signed

from .drawing import FATE_SYMBOLS, CardLine, DrawnDie, die_shape

_SIGNS = str.maketrans("-*/", "−×÷")
_CSS = {"rerolled": "dropped", "not counted": "missed"}


@dataclass(slots=True)
class WorkedResult:
    """One result: its dice with the arithmetic between them, and the lines that work it out."""

    total: str
    pieces: list[DrawnDie | str] = field(default_factory=list)
    lines: list[CardLine] = field(default_factory=list)

    @property
    def dice(self) -> list[DrawnDie]:
        return [piece for piece in self.pieces if isinstance(piece, DrawnDie)]


def dice_lines(result: Result) -> list[CardLine]:
    """Give a line to each sort of die in a plain sum, and to each term of its extra dice."""
    if result.totals:
        return [CardLine("Dice", " · ".join(str(die.face) for die in result.dice if die.role == "kept"))]
    own_dice = result.own_dice
    sums = [
        (label, sign, [die.face for die in own_dice if die.role == role])
        for role, label, sign in (("kept", "Dice", 1), ("subtracted", "Less", -1), ("hero", "Hero die", 1))
    ]
    sums += [(str(term), 1 if term.count > 0 else -1, list(faces)) for term, faces in result.extra_faces]
    lines: list[CardLine] = []
    for label, sign, faces in sums:
        if faces:
            value, note = sign * sum(faces), " + ".join(map(str, faces)) if len(faces) > 1 else ""
            lines.append(CardLine(label, signed(value) if lines else str(value), note))
    return lines


def rows_of(free: FreeRoll, result: Result) -> list[WorkedResult]:
    dice, totals = iter(result.dice), result.totals or [result.total]
    return [
        _row(working, dice, total, f"Roll {number}: " if result.totals else "")
        for number, (working, total) in enumerate(zip(free.workings, totals, strict=True), 1)
    ]


def _row(working: Working, supply: Iterator[Die], total: int, heading: str) -> WorkedResult:
    row = WorkedResult(figure(total))
    for part in working:
        if isinstance(part, str):
            row.pieces.append(part.translate(_SIGNS))
            continue
        dice = list(islice(supply, len(part.marks)))
        row.pieces += [_draw(part, place, die) for place, die in enumerate(dice)]
        row.lines.append(CardLine(heading + part.written, figure(part.value), _note(part, dice)))
    if len(working) > 1:
        row.lines.append(CardLine(f"{heading}Arithmetic", f"{_arithmetic(working)} = {row.total}"))
    return row


def _draw(term: Term, place: int, die: Die) -> DrawnDie:
    mark = term.marks[place]
    exploded = ["exploded"] * (place in term.exploded)
    digit = [PLACES[place % term.digits - term.digits]] if term.digits > 1 else []
    css = " ".join(
        [f"die d{6 if term.fate else die_shape(die.sides)}", _CSS.get(mark, mark), *exploded, *digit]
    )
    name = "dF" if term.fate else f"d{die.sides}"
    label = ", ".join([f"{name} shows {_value(term, die)}", *digit, *exploded, *[mark] * (mark != "kept")])
    return DrawnDie(FATE_SYMBOLS[die.face] if term.fate else str(die.face), css, label)


def _value(term: Term, die: Die) -> str:
    if not term.fate:
        return str(die.face)
    value = fate_value(die.face)
    return signed(value) if value else "0"


def _note(term: Term, dice: list[Die]) -> str:
    """Say how the dice came to the term's value."""
    standing = [die for die in dice if die.role == "kept"]
    shown = [_value(term, die) for die in standing]
    values = ["".join(shown[start : start + term.digits]) for start in range(0, len(shown), term.digits)]
    if "kept" not in term.marks:
        return f"{term.value} of {len(values)} met it"
    if len(values) == 1:
        return f"{' then '.join(shown)}, as digits" if term.digits > 1 else ""
    return (", " if term.fate else " + ").join(values)


def _arithmetic(working: Working) -> str:
    """Write out the arithmetic, with each term's value in place of its dice."""
    written = "".join(
        part if isinstance(part, str) else f"({part.value})" if part.value < 0 else str(part.value)
        for part in working
    )
    return re.sub(r"(?<=[\d)])[-+*/]", r" \g<0> ", written).translate(_SIGNS)
