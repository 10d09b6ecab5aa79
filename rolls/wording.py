"""Numbers and lists as the screens write them."""

import math
from collections.abc import Iterable
from fractions import Fraction

from django.utils.text import get_text_list

from rolls.rules.values import signed

__all__ = ["counted", "listed", "named_target", "percent", "signed"]


def percent(chance: Fraction | float) -> str:
    """To one decimal, halves up. Only a certainty reads 100% and only an impossibility 0%."""
    tenths = math.floor(chance * 1000 + Fraction(1, 2))
    if tenths == 1000 and chance < 1:
        return ">99.9%"
    if tenths == 0 and chance > 0:
        return "<0.1%"
    return f"{tenths / 10:g}%"


def named_target(name: str, target: int) -> str:
    """Such as "Tricky 14". A name that ends in a number gets its target in brackets."""
    return f"{name} ({target})" if name[-1:].isdigit() else f"{name} {target}".strip()


def listed(names: Iterable[object], most: int | None = None) -> str:
    """Such as "Mira, Tam and Björn". With more than `most`, the last are counted instead of named."""
    words = [str(name) for name in names]
    if most and len(words) > most:
        words[most - 1 :] = [f"{len(words) - most + 1} others"]
    return str(get_text_list(list(words), "and"))


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"
