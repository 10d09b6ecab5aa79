"""Reads dice of one kind, with what is done to them: 4d6, 4dF, 6d6!>=5."""

import re
from dataclasses import replace

from ..values import IllegalMove
from .cursor import Cursor
from .formula import MAX_DICE, MAX_SIDES, Pool

# More letters make a word and not an instruction, as in "d20 kick" and "d20+4 dfence".
_NO_WORD = r"(?![^\W\d])"
DICE = rf"(?P<count>[0-9]*)\s*[dwкд]\s*(?P<sides>[0-9]+|%|f(?:{_NO_WORD}|(?=[kdr])))"
_COMPARISON = r"(?P<sign>[<>]=?|[≤≥])\s*(?P<number>[0-9]+)"
# After a space, "d4" may as well be another die.
_KEEP = rf"(?P<rule>k[hl]?|d[hl]|(?<!\s)d){_NO_WORD}(?:(?:\s+(?=[0-9]+\b))?(?P<number>[0-9]+))?"
_REROLL = r"r(?P<once>o)?\s*(?P<sign>[<>]=?|[≤≥])?\s*(?P<number>[0-9]+)"
_DIGITS = {"66": 2, "666": 3}


def read_pool(cursor: Cursor) -> Pool | None:
    start = cursor.at
    if not (found := cursor.take(DICE)):
        return None
    pool = _dice(cursor.since(start), int(found["count"] or 1), found["sides"])
    unused = {"!": _exploding, _REROLL: _rerolling, _KEEP: _keeping, _COMPARISON: _counting}
    while pattern := next(filter(cursor.peek, unused), None):
        found = cursor.take(pattern)
        assert found
        pool = unused.pop(pattern)(replace(pool, written=cursor.since(start)), found)
    return pool


def _dice(written: str, count: int, sides: str) -> Pool:
    if sides == "f":
        pool = Pool(written, count, 3, fate=True)
    elif sides in _DIGITS:
        pool = Pool(written, count, 6, _DIGITS[sides])
    else:
        pool = Pool(written, count, 100 if sides in ("%", "00") else int(sides))
    _require(
        2 <= pool.sides <= MAX_SIDES,
        pool,
        f"a die has 2 to {MAX_SIDES} sides, and one roll at most {MAX_DICE} dice",
    )
    _require(count >= 1, pool, "roll at least one die")
    return pool


def _exploding(pool: Pool, _: re.Match[str]) -> Pool:
    _require(pool.digits == 1, pool, "dice that are read as digits don’t explode")
    return replace(pool, explodes=True)


def _rerolling(pool: Pool, found: re.Match[str]) -> Pool:
    _require(pool.digits == 1 and not pool.fate, pool, "only ordinary dice are rolled again")
    named = _values(pool, found)
    faces = range(max(named.start, 1), min(named.stop, pool.sides + 1))
    _require(bool(faces), pool, f"a d{pool.sides} has no such face")
    _require(len(faces) < pool.sides, pool, "every face would be rolled again")
    return replace(pool, rerolls=faces, rerolls_once=bool(found["once"]))


def _keeping(pool: Pool, found: re.Match[str]) -> Pool:
    rule, number = {"k": "kh", "d": "dl"}.get(found["rule"], found["rule"]), int(found["number"] or 1)
    kept = number if rule.startswith("k") else pool.count - number
    _require(1 <= kept <= pool.count, pool, "it must keep at least one die, and no more than it rolls")
    return replace(pool, keeps=(rule, number))


def _counting(pool: Pool, found: re.Match[str]) -> Pool:
    return replace(pool, hits=_values(pool, found))


def _values(pool: Pool, found: re.Match[str]) -> range:
    """Return the values that a comparison names.

    Some dice rollers take > to include its number; some don't.
    """
    sign, number = found["sign"], int(found["number"])
    if sign in ("<", ">"):
        dice = pool.written.rpartition(sign)[0]
        beyond, side = (number + 1, "more") if sign == ">" else (max(number - 1, 0), "less")
        ways = (
            f"{dice}{sign}={number} for {number} or {side}, or {dice}{sign}={beyond} for {side} than {number}"
        )
        # After "!", other rollers take the comparison for the faces that explode.
        advice = (
            f"Only a top face can explode, and {dice} adds those dice up. To count dice instead, write"
            if dice.endswith("!")
            else "Write"
        )
        raise IllegalMove(f"“{pool.written}” is read in two ways. {advice} {ways}.")
    if sign is None:
        return range(number, number + 1)
    # A Fate die can count -1.
    return range(number, MAX_SIDES + 1) if sign in (">=", "≥") else range(-1, number + 1)


def _require(holds: bool, pool: Pool, reason: str) -> None:
    if not holds:
        raise IllegalMove(f"Can’t roll “{pool.written}”: {reason}.")
