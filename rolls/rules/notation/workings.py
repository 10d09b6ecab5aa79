"""What is stored of a free roll. Cards are drawn from this, and never read the formula again."""

from dataclasses import dataclass
from typing import Literal

Mark = Literal["kept", "dropped", "rerolled", "counted", "not counted"]


@dataclass(frozen=True, slots=True)
class Term:
    """How one pool was rolled. The pool's faces are the next ones in the result's dice."""

    written: str
    value: int
    # One mark for each die, in the order rolled.
    marks: tuple[Mark, ...]
    # The positions of the dice that added another die.
    exploded: tuple[int, ...] = ()
    digits: int = 1
    fate: bool = False


# One result's terms, and the arithmetic between them.
Working = tuple[str | Term, ...]


@dataclass(frozen=True, slots=True)
class FreeRoll:
    formula: str
    # One working for each result. A plain sum of dice has none, since its result holds all that is needed.
    workings: tuple[Working, ...] = ()

    @property
    def fate_dice(self) -> list[bool]:
        """For each die of the workings, whether it is a Fate die."""
        terms = (part for working in self.workings for part in working if isinstance(part, Term))
        return [term.fate for term in terms for _ in term.marks]


def fate_value(face: int) -> int:
    return face - 2
