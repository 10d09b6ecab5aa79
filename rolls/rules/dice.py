"""Where faces come from. A roll asks its source once, for all the dice that it needs."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol, TypeVar

from .values import Die, IllegalMove

Choice = TypeVar("Choice")


class Dice(Protocol):
    def roll(self, sides: Sequence[int]) -> tuple[int, ...]: ...


class RandomDice:
    def roll(self, sides: Sequence[int]) -> tuple[int, ...]:
        return tuple(secrets.randbelow(count) + 1 for count in sides)


class DiceNeeded(Exception):
    """Real dice were chosen, and these are the ones to roll."""

    def __init__(self, sides: Sequence[int]) -> None:
        self.sides = tuple(sides)


@dataclass(frozen=True)
class RealDice:
    """Faces that someone rolled at the table."""

    faces: Sequence[int]

    def roll(self, sides: Sequence[int]) -> tuple[int, ...]:
        if len(self.faces) != len(sides):
            raise DiceNeeded(sides)
        for count, face in zip(sides, self.faces, strict=True):
            if not 1 <= face <= count:
                raise IllegalMove(f"A d{count} has no face {face}.")
        return tuple(self.faces)


class RememberedDice:
    """Faces rolled earlier, by position. Those that are missing or None come from `fresh`."""

    def __init__(self, known: Sequence[int | None], fresh: Dice) -> None:
        self.known = known
        self.fresh = fresh
        self.new: list[Die] = []

    def roll(self, sides: Sequence[int]) -> tuple[int, ...]:
        known = [*self.known, *[None] * len(sides)][: len(sides)]
        missing = [count for count, face in zip(sides, known, strict=True) if face is None]
        rolled = self.fresh.roll(missing) if missing else ()
        self.new = [Die(count, face) for count, face in zip(missing, rolled, strict=True)]
        supply = iter(rolled)
        return tuple(next(supply) if face is None else face for face in known)


def pick(choices: Sequence[Choice], source: Dice) -> Choice:
    """Draw one, each as likely as the next."""
    return choices[source.roll([len(choices)])[0] - 1]


def keep(sides: int, faces: Sequence[int], count: int, *, skip: int = 0) -> tuple[Die, ...]:
    """The dice in the order rolled: the `skip` highest dropped, the next `count` kept, the rest dropped."""
    ranked = sorted(range(len(faces)), key=lambda index: -faces[index])
    kept = ranked[skip : skip + count]
    return tuple(Die(sides, face, "kept" if index in kept else "dropped") for index, face in enumerate(faces))


def kept_faces(dice: Sequence[Die]) -> tuple[int, ...]:
    return tuple(die.face for die in dice if die.role == "kept")
