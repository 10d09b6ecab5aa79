"""Compares each die's faces with a fair die's, by Pearson's chi-squared test."""

import math
from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from rolls.rules.notation.workings import fate_value
from rolls.wording import figure

# The chance that a page of fair dice calls any die uneven. It is low because people look at many pages.
FALSE_ALARMS = 0.001
# The test is unreliable if a bar expects fewer rolls than this.
ROLLS_PER_BAR = 10
# A die with more sides than this is tested and drawn in groups of faces.
MAX_BARS = 20


@dataclass(frozen=True)
class Bar:
    low: int
    high: int
    seen: int
    expected: float

    @property
    def label(self) -> str:
        return figure(self.low) if self.low == self.high else f"{self.low}–{self.high}"


@dataclass(frozen=True)
class Tally:
    """The faces rolled on one kind of die. `among` counts the kinds of die that the page tests."""

    sides: int
    by_hand: bool
    faces: Counter[int]
    among: int = 1
    fate: bool = False

    @property
    def name(self) -> str:
        return "dF" if self.fate else f"d{self.sides}"

    def _value(self, face: int) -> int:
        return fate_value(face) if self.fate else face

    @cached_property
    def rolls(self) -> int:
        return self.faces.total()

    @property
    def average(self) -> float:
        return sum(self._value(face) * count for face, count in self.faces.items()) / self.rolls

    @property
    def fair_average(self) -> float:
        return (self._value(1) + self._value(self.sides)) / 2

    @cached_property
    def bars(self) -> list[Bar]:
        count = self.sides if self.sides <= MAX_BARS else 10
        runs = [range(i * self.sides // count + 1, (i + 1) * self.sides // count + 1) for i in range(count)]
        return [
            Bar(
                self._value(run[0]),
                self._value(run[-1]),
                sum(self.faces[face] for face in run),
                self.rolls * len(run) / self.sides,
            )
            for run in runs
        ]

    @property
    def rolls_needed(self) -> int:
        narrowest = min(bar.high - bar.low + 1 for bar in self.bars)
        return math.ceil(ROLLS_PER_BAR * self.sides / narrowest)

    @property
    def verdict(self) -> str:
        """Return "early", "fair" or "uneven". `FALSE_ALARMS` is divided among the dice on the page."""
        if self.rolls < self.rolls_needed:
            return "early"
        distance = sum((bar.seen - bar.expected) ** 2 / bar.expected for bar in self.bars)
        chance = chi_squared_tail(distance, len(self.bars) - 1)
        return "uneven" if chance < FALSE_ALARMS / self.among else "fair"


def chi_squared_tail(value: float, freedom: int) -> float:
    """Return the chance of this value or a higher one. For whole degrees of freedom that is a finite sum."""
    if value <= 0:
        return 1
    half = value / 2
    powers = (freedom / 2 - step for step in range(1, freedom // 2 + 1))
    terms = (math.exp(power * math.log(half) - half - math.lgamma(power + 1)) for power in powers)
    return sum(terms) + (math.erfc(math.sqrt(half)) if freedom % 2 else 0)
