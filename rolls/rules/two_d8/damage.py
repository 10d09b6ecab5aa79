from dataclasses import dataclass, field
from typing import Any

from ..dice import Dice, keep, kept_faces
from ..values import Die, Modifier, Result, if_any, sum_of
from .conditions import damage_edge
from .edge import pips
from .options import Options


@dataclass(frozen=True, slots=True)
class Damage:
    count: int
    sides: int
    keep: int | None = None
    bonus: int = 0
    kind: str = "melee"
    critical: bool = False
    options: dict[str, Any] = field(default_factory=dict)
    conditions: tuple[str, ...] = ()

    def roll(self, source: Dice) -> Result:
        options = Options(**self.options)
        edge = damage_edge(self.kind, self.conditions, options)
        count, kept, skip = self._shape(edge.net)
        if self.critical:
            dice = (Die(self.sides, self.sides),) * kept
        else:
            dice = keep(self.sides, source.roll([self.sides] * count), kept, skip=skip)
        modifiers = [
            *([Modifier("Fluke", note="every kept die counts its top face")] if self.critical else []),
            *if_any("Bonus", self.bonus),
            *pips("Situational", options.situational, kept),
            *edge.modifiers(),
            *if_any("Flat modifier", options.flat),
        ]
        total = sum(kept_faces(dice)) + sum_of(modifiers)
        if edge.net < 0 and self.count == 1:
            modifiers.append(Modifier("Halved", total // 2 - total, "one die at a disadvantage"))
            total //= 2
        modifiers += if_any("Never below 0", max(-total, 0))
        return Result(dice, tuple(modifiers), max(total, 0))

    def _shape(self, net: int) -> tuple[int, int, int]:
        """How many dice are rolled, how many kept, and how many of the highest dropped."""
        kept = min(self.keep or self.count, self.count)
        if net > 0:
            return max(self.count, kept + 1), kept + 1, 0
        if net < 0 and self.count > 1:
            return self.count, min(kept, self.count - 1), 1
        return self.count, kept, 0


def carried_over(attack_options: dict[str, Any]) -> dict[str, Any]:
    """The options of a hit that still count for its damage."""
    carried = ("advantage", "disadvantage", "circumstances", "ignored")
    return {name: value for name, value in attack_options.items() if name in carried}
