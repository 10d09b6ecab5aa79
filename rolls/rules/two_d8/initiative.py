from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from ..dice import Dice, keep, kept_faces
from ..values import Result, if_any, sum_of
from .conditions import round_edge
from .edge import pips
from .options import Options


@dataclass(frozen=True, slots=True)
class Initiative:
    actions: int = 1
    options: dict[str, Any] = field(default_factory=dict)
    conditions: tuple[str, ...] = ()

    @property
    def dice_per_action(self) -> int:
        return 2 if round_edge(self.conditions, Options(**self.options)).net else 1

    def line_up(self, earlier: Sequence[int]) -> list[int | None]:
        """Earlier faces in the places that this roll asks for them, so that each action keeps its own."""
        had = len(earlier) // self.actions
        return [
            earlier[action * had + die] if die < had else None
            for action in range(self.actions)
            for die in range(self.dice_per_action)
        ]

    def roll(self, source: Dice) -> Result:
        options = Options(**self.options)
        edge = round_edge(self.conditions, options)
        each = self.dice_per_action
        faces = source.roll([10] * each * self.actions)
        dice = tuple(
            die
            for start in range(0, len(faces), each)
            for die in keep(10, faces[start : start + each], 1, skip=int(edge.net < 0))
        )
        modifiers = (
            *edge.modifiers(),
            *pips("Situational", options.situational, 1),
            *if_any("Flat modifier", options.flat),
        )
        totals = tuple(face + sum_of(modifiers) for face in kept_faces(dice))
        return Result(dice, modifiers, max(totals), totals=totals)
