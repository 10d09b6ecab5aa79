"""Rolls a formula, pool by pool. The dice that a pool adds come before the next pool's."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from ..dice import Dice, DiceNeeded, Purpose, keep
from ..values import Die, Result, if_any
from .formula import MAX_DICE, Formula, Pool, addends, evaluate
from .workings import FreeRoll, Mark, Term, fate_value

PLACES: tuple[Purpose, ...] = ("hundreds", "tens", "units")


@dataclass(frozen=True)
class Rolled:
    free: FreeRoll
    result: Result
    # Another die should have been added, but the roll had reached its limit of dice.
    cut_short: bool


@dataclass(slots=True)
class _Thrown:
    face: int
    purpose: Purpose
    # Whether this die led to an "extra" die, or was rolled "again".
    led_to: Purpose = ""


def roll(formula: Formula, source: Dice) -> Rolled:
    thrower = _Thrower(source, spare=MAX_DICE - formula.starting_dice)
    thrown = list(thrower.throw(formula.pools))
    terms = [_term(pool, dice) for pool, dice in thrown]
    values = (term.value for term in terms)
    totals = tuple(evaluate(formula.tree, values) for _ in range(formula.times))
    dice = [_dice(pool, each, term) for (pool, each), term in zip(thrown, terms, strict=True)]
    if formula.is_plain:
        return Rolled(FreeRoll(formula.text), _plain_result(formula, dice, totals[0]), cut_short=False)
    supply = iter(terms)
    workings = tuple(
        tuple(next(supply) if isinstance(part, Pool) else part for part in formula.parts) for _ in totals
    )
    every_die = tuple(die for each in dice for die in each)
    result = Result(every_die, (), totals[0], totals=totals if formula.times > 1 else ())
    return Rolled(FreeRoll(formula.text, workings), result, thrower.cut_short)


class _Thrower:
    """Asks for as many dice at once as are known to be needed, so that real dice take few steps."""

    def __init__(self, source: Dice, spare: int) -> None:
        self.source, self.spare, self.cut_short = source, spare, False

    def throw(self, pools: Sequence[Pool]) -> Iterator[tuple[Pool, list[_Thrown]]]:
        for run in _runs(pools):
            first = iter(self._ask([(pool, purpose) for pool in run for purpose in _purposes(pool)]))
            for pool in run:
                newest = list(islice(first, pool.count * pool.digits))
                dice = list(newest)
                while newest := self._add(pool, newest):
                    dice += newest
                yield pool, dice

    def _add(self, pool: Pool, newest: list[_Thrown]) -> list[_Thrown]:
        due = [(die, purpose) for die in newest if (purpose := _follow_up(pool, die))]
        allowed = due[: self.spare]
        self.cut_short |= len(allowed) < len(due)
        self.spare -= len(allowed)
        for die, purpose in allowed:
            die.led_to = purpose
        return self._ask([(pool, purpose) for _, purpose in allowed]) if allowed else []

    def _ask(self, wanted: list[tuple[Pool, Purpose]]) -> list[_Thrown]:
        purposes: list[Purpose] = ["fate" if pool.fate else purpose for pool, purpose in wanted]
        try:
            faces = self.source.roll([pool.sides for pool, _ in wanted])
        except DiceNeeded as needed:
            needed.purposes = purposes
            raise
        return list(map(_Thrown, faces, purposes))


def _runs(pools: Sequence[Pool]) -> Iterator[Sequence[Pool]]:
    """Split the pools into runs, each ending with a pool that may add dice."""
    start = 0
    for end, pool in enumerate(pools, 1):
        if pool.may_add_dice or end == len(pools):
            yield pools[start:end]
            start = end


def _purposes(pool: Pool) -> tuple[Purpose, ...]:
    each: tuple[Purpose, ...] = PLACES[-pool.digits :] if pool.digits > 1 else ("",)
    return each * pool.count


def _follow_up(pool: Pool, die: _Thrown) -> Purpose:
    if die.face in pool.rerolls and not (pool.rerolls_once and die.purpose == "again"):
        return "again"
    return "extra" if pool.explodes and die.face == pool.sides else ""


def _term(pool: Pool, dice: list[_Thrown]) -> Term:
    values = _values(pool, [die.face for die in dice if die.led_to != "again"])
    marked = [
        (value, _mark(pool, value, kept)) for value, kept in zip(values, _kept(pool, values), strict=True)
    ]
    total = sum(value if mark == "kept" else mark == "counted" for value, mark in marked)
    standing = (mark for _, mark in marked for _ in range(pool.digits))
    marks: list[Mark] = ["rerolled" if die.led_to == "again" else next(standing) for die in dice]
    exploded = tuple(place for place, die in enumerate(dice) if die.led_to == "extra")
    return Term(pool.written, total, tuple(marks), exploded, pool.digits, pool.fate)


def _values(pool: Pool, faces: list[int]) -> list[int]:
    if pool.fate:
        return list(map(fate_value, faces))
    starts = range(0, len(faces), pool.digits)
    return [int("".join(map(str, faces[start : start + pool.digits]))) for start in starts]


def _kept(pool: Pool, values: list[int]) -> list[bool]:
    rule, number = pool.keeps
    count = number if rule.startswith("k") else len(values) - number
    skip = len(values) - count if rule in ("kl", "dh") else 0
    return [die.role == "kept" for die in keep(pool.sides, values, count, skip=skip)]


def _mark(pool: Pool, value: int, kept: bool) -> Mark:
    if not kept:
        return "dropped"
    if pool.hits is None:
        return "kept"
    return "counted" if value in pool.hits else "not counted"


def _dice(pool: Pool, thrown: list[_Thrown], term: Term) -> list[Die]:
    return [
        Die(pool.sides, die.face, "dropped" if mark in ("dropped", "rerolled") else "kept")
        for die, mark in zip(thrown, term.marks, strict=True)
    ]


def _plain_result(formula: Formula, dice: list[list[Die]], total: int) -> Result:
    signs = (sign for sign, term in addends(formula.tree) if isinstance(term, Pool))
    signed = tuple(
        replace(die, role="subtracted") if sign < 0 and die.role == "kept" else die
        for sign, each in zip(signs, dice, strict=True)
        for die in each
    )
    return Result(signed, tuple(if_any("Modifier", formula.bonus)), total)
