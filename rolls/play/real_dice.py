"""Describes the dice whose faces are asked for when someone rolls real dice."""

from dataclasses import dataclass

from rolls.log.drawing import FATE_SYMBOLS, die_shape
from rolls.rules.dice import DiceNeeded, Purpose

# Dice with more sides are typed, not tapped.
_TAPPED_SIDES = 20
_NAMES = {
    "hero": "Hero die",
    "extra": "Extra die for a top face",
    "again": "Rolled again",
    "hundreds": "Hundreds",
    "tens": "Tens",
    "units": "Units",
}


@dataclass(frozen=True)
class AskedDie:
    # The die's position among all of the roll's dice, counted from 1.
    number: int
    sides: int
    purpose: Purpose
    # The modifier that an extra die belongs to.
    label: str = ""

    @property
    def kind(self) -> str:
        return "dF" if self.purpose == "fate" else f"d{self.sides}"

    @property
    def name(self) -> str:
        return f"{self.label or _NAMES.get(self.purpose, f'Die {self.number}')}: {self.kind}"

    @property
    def css(self) -> str:
        shape = 6 if self.purpose == "fate" else die_shape(self.sides)
        return f"die d{shape}{' hero' * (self.purpose == 'hero')}"

    @property
    def faces(self) -> list[tuple[int, str]]:
        """The faces to tap, each with its label. The list is empty for a die whose face is typed."""
        if self.purpose == "fate":
            return list(FATE_SYMBOLS.items())
        return [(face, str(face)) for face in range(1, self.sides + 1) if self.sides <= _TAPPED_SIDES]


def asked_dice(needed: DiceNeeded) -> list[AskedDie]:
    dice = zip(needed.sides, needed.purposes, needed.labels, strict=True)
    return [AskedDie(number, *die) for number, die in enumerate(dice, len(needed.entered) + 1)]
