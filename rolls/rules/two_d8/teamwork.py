"""Combined strength, and splitting a task."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

from ..checks import Plan, Throw
from ..dice import Dice
from ..values import Modifier, Result, if_any, reached
from .options import Options

SPLIT_BONUS = Modifier("Split task", 1)

T = TypeVar("T")


def pick_sharer(sharers: Sequence[T], source: Dice) -> T:
    return sharers[source.roll([len(sharers)])[0] - 1]


@dataclass(frozen=True, slots=True)
class CombinedStrength:
    strengths: tuple[Modifier, ...]
    target: int | None = None
    options: dict[str, Any] = field(default_factory=dict)

    def shares(self) -> list[Modifier]:
        """What each adds, strongest first."""
        strongest, *others = sorted(self.strengths, key=lambda each: -each.value)
        return [strongest, *(_share(each, place) for place, each in enumerate(others))]

    def plan(self) -> Plan:
        flat = if_any("Flat modifier", Options(**self.options).flat)
        modifiers = (*self.shares(), Modifier("Combined strength", -9, "2d8 − 9"), *flat)
        return Plan(
            Throw(2, 8, 2), lambda kept, _, needed: reached(sum(kept), needed), modifiers, self.target
        )

    def roll(self, source: Dice) -> Result:
        return self.plan().roll(source)


def _share(strength: Modifier, less: int) -> Modifier:
    left = strength.value - less
    note = "nobody but the strongest counts below 0" if left < 0 else f"{strength.value:+}, less {less}"
    return strength if left >= 0 and not less else Modifier(strength.label, max(left, 0), note)
