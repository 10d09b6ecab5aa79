"""Counts the ways in which extra dice can fall, so that a check's odds stay exact without listing them."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import accumulate
from typing import TypeVar

from .values import ExtraDice

Graded = TypeVar("Graded")


def ways_by_sum(extra_dice: Iterable[ExtraDice]) -> Counter[int]:
    """Count the ways to roll each sum. The sums have no gaps, and no dice at all make a sum of 0."""
    least, ways = 0, [1]
    for term in extra_dice:
        least += term.count if term.count > 0 else term.count * term.sides
        for _ in range(abs(term.count)):
            # With one more die, a sum's ways are those of the `sides` sums that the die can take it from.
            padding = [0] * (term.sides - 1)
            running = [0, *accumulate([*padding, *ways, *padding])]
            ways = [high - low for low, high in zip(running, running[term.sides :], strict=False)]
    return Counter(dict(enumerate(ways, least)))


def runs(sums: range, grade: Callable[[int], Graded]) -> Iterator[tuple[Graded, range]]:
    """Split the sums into runs that `grade` treats alike. A grade must not come back once it has changed."""
    while sums:
        first = grade(sums[0])
        end = bisect_right(sums, False, lo=1, key=partial(_differs, grade, first))
        yield first, sums[:end]
        sums = sums[end:]


def _differs(grade: Callable[[int], Graded], first: Graded, added: int) -> bool:
    return grade(added) != first
