"""Reads a formula as people type it, or refuses it before any die is rolled."""

from dataclasses import replace

from ..values import IllegalMove
from .cursor import HOW, Cursor
from .formula import (
    MAX_BONUS,
    MAX_DEPTH,
    MAX_DICE,
    MAX_LABEL,
    MAX_LENGTH,
    MAX_RESULT,
    Formula,
    Node,
    Operation,
    Pool,
    evaluate,
    has_dice,
    reach,
)
from .labels import read_advantage, read_label
from .pools import DICE, read_pool

# The longest formula with a space after each character, and the longest label.
_MAX_TYPED = 2 * MAX_LENGTH + MAX_LABEL
_TOO_LONG = f"A formula has at most {MAX_LENGTH} characters, and what it is for {MAX_LABEL}."


def read(typed: str, *, is_stored: bool = False) -> Formula:
    """Read a formula, or raise `IllegalMove` with the reason why it can't be rolled.

    A formula that `is_stored` may have a count after a sum, as in 1d20+1d4>=3, which earlier releases rolled.
    """
    if len(typed) > _MAX_TYPED:
        raise IllegalMove(_TOO_LONG)
    formula = _Reader(typed, is_stored=is_stored).formula()
    if len(formula.text) > MAX_LENGTH:
        raise IllegalMove(_TOO_LONG)
    if not has_dice(formula.tree):
        raise IllegalMove(f"There are no dice in “{formula.text}”. {HOW}")
    if formula.starting_dice > MAX_DICE:
        raise IllegalMove(f"One roll has at most {MAX_DICE} dice, and this has {formula.starting_dice}.")
    if abs(formula.bonus) > MAX_BONUS:
        raise IllegalMove(f"A modifier is at most {MAX_BONUS}.")
    if reach(formula.tree) > MAX_RESULT:
        raise IllegalMove(f"“{formula.text}” could grow too large. A result is at most {MAX_RESULT:,}.")
    return formula


class _Reader:
    """Recursive descent: a sum of products of factors."""

    def __init__(self, typed: str, *, is_stored: bool = False) -> None:
        self.cursor = Cursor(typed)
        self.is_stored = is_stored
        self.parts: list[str | Pool] = []
        self.depth = 0
        # Where the innermost sum starts, once the reader is past its first term.
        self.sum_start: int | None = None

    def formula(self) -> Formula:
        cursor = self.cursor
        cursor.take("[!/]r(?:oll)?")  # A habit from chat bots.
        start = cursor.at
        times, tree = self._times(), self._sum()
        text = cursor.since(start)
        pools = [part for part in self.parts if isinstance(part, Pool)]
        if len(pools) == 1 and pools[0].is_one_d20 and (keep := read_advantage(cursor)):
            with_two_dice = text.replace(pools[0].written, f"2d20{keep}")
            return replace(_Reader(with_two_dice).formula(), label=read_label(cursor))
        return Formula(text, read_label(cursor), times, tree, tuple(self.parts))

    def _times(self) -> int:
        if found := self.cursor.peek(rf"([0-9]+)\s*×\s*({DICE})"):
            times, dice = found[1], found[2]
            raise IllegalMove(
                f"“{times}×{dice}” is read in two ways. "
                f"Write {times}x{dice} for {times} results, or {times}*{dice} to multiply."
            )
        if self.cursor.peek(r"0+\s*x"):
            self.cursor.refuse("Roll it at least once.")
        found = self.cursor.take(r"([0-9]+)\s*x")
        return int(found[1]) if found else 1

    def _sum(self) -> Node:
        self._refuse_signed_die()
        start, outer_start, self.sum_start = self.cursor.at, self.sum_start, None
        self._take(r"\+(?!\s*-)")
        node = self._product()
        while sign := self._take("[-+]"):
            if sign == "-" and self.cursor.peek("-"):
                self.cursor.refuse()
            self.sum_start = start
            node = Operation(sign, node, self._product())
        self.sum_start = outer_start
        return node

    def _product(self) -> Node:
        node = self._signed()
        while sign := self._take("[*/×]"):
            start, right = self.cursor.at, self._signed()
            if sign == "/" and not has_dice(right) and evaluate(right, iter(())) == 0:
                raise IllegalMove(f"Can’t roll “/{self.cursor.since(start)}”: it divides by 0.")
            node = Operation(sign, node, right)
        return node

    def _signed(self) -> Node:
        return Operation("-", 0, self._factor()) if self._take("-") else self._factor()

    def _factor(self) -> Node:
        if pool := read_pool(self.cursor):
            self._refuse_count_after_sum(pool)
            self.parts.append(pool)
            return pool
        if number := self._take("[0-9]+"):
            return int(number)
        if not self._take(r"\("):
            self.cursor.refuse()
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise IllegalMove(f"Brackets go at most {MAX_DEPTH} deep.")
        node = self._sum()
        if not self._take(r"\)"):
            self.cursor.refuse("A bracket is still open.")
        self.depth -= 1
        return node

    def _refuse_signed_die(self) -> None:
        """Some rollers take +d20 for advantage, and -d20 for disadvantage."""
        if not (found := self.cursor.peek(rf"(?P<sign>[-+])\s*{DICE}")):
            return
        sign, die = found["sign"], f"d{found['sides']}"
        dice = f"{found['count']}{die}"
        edge = f"2{die}kh1 for advantage" if sign == "+" else f"2{die}kl1 for disadvantage"
        plain = f"{dice} for a plain roll" if sign == "+" else f"0-{dice} for a negative number"
        raise IllegalMove(f"“{sign}{dice}” is read in two ways. Write {edge}, or {plain}.")

    def _refuse_count_after_sum(self, pool: Pool) -> None:
        """Some rollers compare the whole sum with the number, and some count only the last dice."""
        if pool.hits is None or self.sum_start is None or self.is_stored:
            return
        whole = self.cursor.since(self.sum_start)
        raise IllegalMove(
            f"“{whole}” is read in two ways. To roll the total, leave the comparison out. "
            f"To count only the last dice, write {whole.removesuffix(pool.written)}({pool.written})."
        )

    def _take(self, pattern: str) -> str:
        """Take a piece of arithmetic, if it comes next."""
        start = self.cursor.at
        if not self.cursor.take(pattern):
            return ""
        piece = self.cursor.since(start)
        if self.parts and isinstance(last := self.parts[-1], str):
            self.parts[-1] = last + piece
        else:
            self.parts.append(piece)
        return piece
