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
class Line:
    """One line of the arithmetic."""

    label: str
    value: str
    note: str = ""
    is_sum: bool = False


def die_shape(sides: int) -> int:
    """The drawing for a die: 0 is a plain token."""
    return sides if sides in _SHAPES else 10 if sides == 100 else 0
