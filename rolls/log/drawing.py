"""The pieces of a roll's card: its dice and the lines of its arithmetic."""

from dataclasses import dataclass

_SHAPES = (4, 6, 8, 10, 12, 20)
FATE_SYMBOLS = {1: "−", 2: "0", 3: "+"}


@dataclass(frozen=True, slots=True)
class DrawnDie:
    face: str
    css: str
    label: str


@dataclass(frozen=True, slots=True)
class CardLine:
    """One line of the arithmetic."""

    label: str
    value: str
    note: str = ""
    is_sum: bool = False


def die_shape(sides: int) -> int:
    """Return the number of sides that a die is drawn with, or 0 for a plain token."""
    return sides if sides in _SHAPES else 10 if sides == 100 else 0
