"""Reads a weapon's damage, such as 1d8+Dex+1d6: a sum of dice, numbers and the names of attributes."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache

from ..values import IllegalMove, notation
from .cursor import Cursor
from .formula import Pool
from .pools import DICE, read_pool

MAX_TYPED = 500
MAX_TERMS = 8
MAX_NAMES = 3
MAX_DICE = 40
MAX_SIDES = 100
MAX_BONUS = 99

_HOW = "Add up dice, numbers and attributes, as in 1d8+Dex+1d6."
_WORD = r"[^-\s+*/×()\[\]0-9#!%<>=,;.:\"]+"
# Any name can be written in square brackets, inside which a closing bracket is doubled.
_NAME = rf"\[(?P<bracketed>(?:[^\]]|\]\])+)\]|(?P<bare>{_WORD}(?: {_WORD})*)"


@dataclass(frozen=True, slots=True)
class DamageDice:
    count: int
    sides: int
    # How many of the highest count, if not all of them do.
    keep: int | None = None


# A sign (1 or -1), with dice, a number or an attribute's name.
Addend = tuple[int, DamageDice | int | str]


@dataclass(frozen=True, slots=True)
class DamageFormula:
    addends: tuple[Addend, ...]

    @property
    def dice(self) -> list[DamageDice]:
        """The dice in the order written. The first are the weapon's own, and the others are extra dice."""
        return [term for _, term in self.addends if isinstance(term, DamageDice)]

    @property
    def bonus(self) -> int:
        return sum(sign * term for sign, term in self.addends if isinstance(term, int))

    @property
    def names(self) -> list[tuple[int, str]]:
        """The attributes' names, each with its sign."""
        return [(sign, term) for sign, term in self.addends if isinstance(term, str)]

    def written(self, rename: Callable[[str], str] = str) -> str:
        """Write the formula in its usual spelling, which starts with dice or a number."""
        addends = list(self.addends)
        starts = (each for each in addends if each[0] > 0 and not isinstance(each[1], str))
        if first := next(starts, None):
            addends.remove(first)
        parts = (
            ("+" if sign > 0 else "-") + _written(term, rename) for sign, term in [first or (1, 0), *addends]
        )
        return "".join(parts).removeprefix("+") if self.addends else ""


@lru_cache(maxsize=1024)
def read_damage(typed: str) -> DamageFormula:
    """Read a formula, which may be empty. Raise `ValueError` with the reason why it is no weapon's damage."""
    try:
        _require(len(typed) <= MAX_TYPED, f"A formula has at most {MAX_TYPED} characters.")
        formula = DamageFormula(_addends(Cursor(typed)))
        _check(formula)
    except IllegalMove as error:
        raise ValueError(str(error)) from error
    return formula


def _addends(cursor: Cursor) -> tuple[Addend, ...]:
    addends: list[Addend] = []
    while cursor.rest:
        sign = cursor.take("[-+]")
        if addends and not sign:
            cursor.refuse(_HOW)
        addends.append((-1 if sign and "-" in sign[0] else 1, _term(cursor)))
    return tuple(addends)


def _term(cursor: Cursor) -> DamageDice | int | str:
    if pool := read_pool(cursor):
        return _dice(pool)
    if number := cursor.take("[0-9]+"):
        return int(number[0])
    if not (name := cursor.take(_NAME)):
        cursor.refuse(_HOW)
    start, end = name.span(name.lastgroup or 0)
    return cursor.typed[start:end].replace("]]", "]")


def _dice(pool: Pool) -> DamageDice:
    rule, number = pool.keeps
    _require(
        replace(pool, digits=1).is_plain and rule in ("kh", "dl"),
        f"Can’t use “{pool.written}”: a weapon adds up its dice, or the highest of them as in 3d6kh2.",
    )
    kept = number if rule == "kh" else pool.count - number
    # Damage has no dice that are read as digits, so its d66 has 66 sides.
    return DamageDice(pool.count, int(str(pool.sides) * pool.digits), kept if kept < pool.count else None)


def _check(formula: DamageFormula) -> None:
    dice = formula.dice
    taken_off = [term for sign, term in formula.addends if sign < 0]
    numbers = [term for _, term in formula.addends if isinstance(term, int)]
    _require(len(formula.addends) <= MAX_TERMS, f"A formula has at most {MAX_TERMS} parts.")
    _require(len(formula.names) <= MAX_NAMES, f"A formula has at most {MAX_NAMES} attributes.")
    _require(not any(each in taken_off for each in dice), "Dice can be added to damage, but not taken off.")
    _require(not any(each.keep for each in dice[1:]), "Only the first dice can keep their highest.")
    _require(sum(each.count for each in dice) <= MAX_DICE, f"A weapon rolls at most {MAX_DICE} dice.")
    _require(all(each.sides <= MAX_SIDES for each in dice), f"A weapon’s die has at most {MAX_SIDES} sides.")
    _require(max([abs(formula.bonus), *numbers]) <= MAX_BONUS, f"The numbers come to at most {MAX_BONUS}.")


def _require(holds: bool, reason: str) -> None:
    if not holds:
        raise IllegalMove(reason)


def _written(term: DamageDice | int | str, rename: Callable[[str], str]) -> str:
    if isinstance(term, DamageDice):
        return notation(term.count, term.sides, term.keep, 0)
    if isinstance(term, int):
        return str(term)
    name = rename(term)
    cursor = Cursor(name)
    is_word = re.fullmatch(_WORD, cursor.text) and not cursor.peek(DICE)
    return name if is_word else f"[{name.replace(']', ']]')}]"
