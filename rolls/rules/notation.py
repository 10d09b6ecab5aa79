"""Free rolls, written like 3d6+2, 4d6kh3 or d%."""

import re
from dataclasses import dataclass

from .dice import Dice, keep, kept_faces
from .values import Die, IllegalMove, Result, if_any

MAX_LENGTH = 60
MAX_DICE = 100
MAX_SIDES = 1000
MAX_BONUS = 9999

_TERM = re.compile(
    r"(?P<sign>[+-])(?:(?P<count>\d*)d(?P<sides>\d+|%)(?:(?P<rule>k[hl]?|d[hl])(?P<n>\d*))?|(?P<number>\d+))",
    re.ASCII,
)
_DASHES = str.maketrans("−–—", "---")
_HOW = "Write dice like 3d6+2, 4d6kh3 or d%."


@dataclass(frozen=True, slots=True)
class _Group:
    count: int
    sides: int
    kept: int
    keep_low: bool
    negative: bool


@dataclass(frozen=True, slots=True)
class FreeRoll:
    formula: str

    def roll(self, source: Dice) -> Result:
        groups, bonus = _parse(self.formula)
        faces = iter(source.roll([group.sides for group in groups for _ in range(group.count)]))
        dice: list[Die] = []
        total = bonus
        for group in groups:
            skip = group.count - group.kept if group.keep_low else 0
            rolled = keep(group.sides, [next(faces) for _ in range(group.count)], group.kept, skip=skip)
            total += sum(kept_faces(rolled)) * (-1 if group.negative else 1)
            dice += map(_subtracted, rolled) if group.negative else rolled
        return Result(tuple(dice), tuple(if_any("Modifier", bonus)), total)


def tidy(formula: str) -> str:
    """The formula without spaces or capitals. Raises `IllegalMove` if it can't be rolled."""
    if len(formula) > MAX_LENGTH:
        raise IllegalMove(f"A formula has at most {MAX_LENGTH} characters.")
    if re.search(r"\d\s+\d", formula):  # "2d6 3" is not 2d63.
        raise IllegalMove(f"Put + or − between the parts. {_HOW}")
    tidied = "".join(formula.lower().translate(_DASHES).split()).replace("+-", "-")
    tidied = re.sub(r"^/r(oll)?", "", tidied)  # A habit from other dice rollers.
    _parse(tidied)
    return tidied


def _parse(formula: str) -> tuple[list[_Group], int]:
    text = formula if formula.startswith(("+", "-")) else f"+{formula}"
    terms = list(_TERM.finditer(text))
    if "".join(term[0] for term in terms) != text:
        raise IllegalMove(f"That is not a roll. {_HOW}")
    groups = [_group(term) for term in terms if term["sides"]]
    bonus = sum(int(term[0]) for term in terms if term["number"])
    if not groups:
        raise IllegalMove(f"There are no dice in it. {_HOW}")
    if sum(group.count for group in groups) > MAX_DICE:
        raise IllegalMove(f"One roll has at most {MAX_DICE} dice.")
    if abs(bonus) > MAX_BONUS:
        raise IllegalMove(f"A modifier is at most {MAX_BONUS}.")
    return groups, bonus


def _group(term: re.Match[str]) -> _Group:
    count = int(term["count"] or 1)
    sides = 100 if term["sides"] == "%" else int(term["sides"])
    if not 2 <= sides <= MAX_SIDES:
        raise IllegalMove(f"A die has 2 to {MAX_SIDES} sides, and one roll at most {MAX_DICE} dice.")
    rule, n = term["rule"] or "", int(term["n"] or 1)
    kept = count if not rule else n if rule.startswith("k") else count - n
    if not 1 <= kept <= count:
        raise IllegalMove(f"{term[0].lstrip('+-')} must keep at least one die, and no more than it rolls.")
    return _Group(count, sides, kept, rule in ("kl", "dh"), term["sign"] == "-")


def _subtracted(die: Die) -> Die:
    return Die(die.sides, die.face, "subtracted") if die.role == "kept" else die
