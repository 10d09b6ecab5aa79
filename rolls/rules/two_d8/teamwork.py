"""Combined strength, and splitting a task."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

from ..dice import Dice, keep
from ..values import Modifier, Result, if_any, reached, success_level, sum_of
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
        return [
            strongest,
            *(
                Modifier(
                    each.label, max(each.value - place, 0), f"{each.value:+}, less {place}" if place else ""
                )
                for place, each in enumerate(others)
            ),
        ]

    def roll(self, source: Dice) -> Result:
        faces = source.roll([8, 8])
        flat = if_any("Flat modifier", Options(**self.options).flat)
        modifiers = (*self.shares(), Modifier("Combined strength", -9, "2d8 − 9"), *flat)
        total = sum(faces) + sum_of(modifiers)
        outcome = reached(total, self.target)
        level = success_level(total, self.target, outcome)
        return Result(keep(8, faces, 2), modifiers, total, self.target, outcome=outcome, level=level)
