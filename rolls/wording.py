"""Numbers and lists as the screens write them."""

import math
from collections.abc import Iterable
from fractions import Fraction

from django.utils.text import get_text_list


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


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


def listed(names: Iterable[object]) -> str:
    return str(get_text_list([str(name) for name in names], "and"))


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"
