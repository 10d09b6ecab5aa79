"""Numbers, lists and results as the screens write them."""

import math
from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache

from django.utils.text import get_text_list

from rolls.rules import Ruleset
from rolls.rules.values import Outcome, Result, signed

__all__ = [
    "counted",
    "figure",
    "listed",
    "named_target",
    "percent",
    "plural",
    "public_outcome",
    "signed",
    "summary",
    "whole_percent",
]


def percent(chance: Fraction | float) -> str:
    """Write a chance to one decimal, for charts and arithmetic."""
    return _rounded(chance, 10)


def whole_percent(chance: Fraction | float) -> str:
    """Write a chance as a whole percentage, as on a button."""
    return _rounded(chance, 1)


@lru_cache(maxsize=1024, typed=True)
def _rounded(chance: Fraction | float, steps_per_cent: int) -> str:
    """Round halves up. Only a certainty reads 100%, and only an impossibility 0%."""
    most = 100 * steps_per_cent
    steps = math.floor(chance * most + Fraction(1, 2))
    if steps == most and chance < 1:
        return f">{(most - 1) / steps_per_cent:g}%"
    if steps == 0 and chance > 0:
        return f"<{1 / steps_per_cent:g}%"
    return f"{steps / steps_per_cent:g}%"


def figure(number: int) -> str:
    """Write a total, with a true minus sign if it is negative."""
    return signed(number).removeprefix("+")


def named_target(name: str, target: int) -> str:
    """Write a difficulty, such as "Tricky 14". After a name that ends in a digit, the target is bracketed."""
    return f"{name} ({figure(target)})" if name[-1:].isdigit() else f"{name} {figure(target)}".strip()


def listed(names: Iterable[object], most: int | None = None) -> str:
    """Join names, as in "Mira, Tam and Björn". With more than `most`, the last are counted instead."""
    words = [str(name) for name in names]
    if most and len(words) > most:
        words[most - 1 :] = [f"{len(words) - most + 1} others"]
    return str(get_text_list(list(words), "and"))


def counted(number: int, noun: str) -> str:
    return f"{number} {plural(noun, number)}"


def plural(noun: str, number: int = 2) -> str:
    return noun if number == 1 else noun + ("es" if noun.endswith("s") else "s")


def public_outcome(outcome: Outcome | None) -> Outcome | None:
    """Report an automatic success as a plain one, since the difference could give away a hidden target."""
    return Outcome.SUCCESS if outcome is Outcome.AUTO_SUCCESS else outcome


def summary(ruleset: Ruleset, result: Result, *, with_target: bool) -> str:
    """Sum up a result, such as "14 against 12, success"."""
    outcome = public_outcome(result.outcome)
    totals = " and ".join(map(figure, result.totals or [result.total]))
    against = f" against {figure(result.target)}" if with_target and result.target is not None else ""
    return f"{totals}{against}, {ruleset.name_of(outcome).lower()}" if outcome else totals
