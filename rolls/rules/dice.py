"""The sources of dice faces. A roll asks its source once, unless some faces can call for more dice."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, Protocol, TypeVar

from .values import Die, ExtraDice, IllegalMove

Choice = TypeVar("Choice")
# What a die is for, which is told to whoever rolls it by hand.
Purpose = Literal["", "hero", "fate", "extra", "again", "hundreds", "tens", "units"]


class Dice(Protocol):
    def roll(self, sides: Sequence[int]) -> tuple[int, ...]: ...


class RandomDice:
    def roll(self, sides: Sequence[int]) -> tuple[int, ...]:
        return tuple(secrets.randbelow(count) + 1 for count in sides)


class DiceNeeded(Exception):
    """Raised when real dice were chosen, with the dice to roll after those already `entered`."""

    def __init__(self, sides: Sequence[int], title: str = "", entered: Sequence[int] = ()) -> None:
        self.sides, self.title, self.entered = tuple(sides), title, tuple(entered)
        self.purposes: list[Purpose] = [""] * len(sides)
        # For each extra die, the label of its modifier.
        self.labels = [""] * len(sides)
        # Where these dice are among all that were asked for, some of which may have been remembered.
        self.positions: Sequence[int] = range(len(sides))


@dataclass
class RealDice:
    """Faces that someone rolled at the table."""

    faces: Sequence[int]
    # The name of the roll.
    title: str = ""
    # The sides of the dice that were asked for, if known. A sheet may have changed while they were rolled.
    asked: Sequence[int] = ()

    def roll(self, sides: Sequence[int]) -> tuple[int, ...]:
        if len(self.faces) != len(sides) or (self.asked and list(self.asked) != list(sides)):
            raise DiceNeeded(sides, self.title)
        return _possible(sides, self.faces)


@dataclass
class StagedDice(RealDice):
    """Real dice for a roll that asks more than once. Each request takes the next faces."""

    used: int = 0

    def roll(self, sides: Sequence[int]) -> tuple[int, ...]:
        faces = self.faces[self.used : self.used + len(sides)]
        if len(faces) < len(sides):
            raise DiceNeeded(sides, self.title, self.faces[: self.used])
        self.used += len(sides)
        return _possible(sides, faces)


def _possible(sides: Sequence[int], faces: Sequence[int]) -> tuple[int, ...]:
    for count, face in zip(sides, faces, strict=True):
        if not 1 <= face <= count:
            raise IllegalMove(f"A d{count} has no face {face}.")
    return tuple(faces)


class RememberedDice:
    """Faces rolled earlier, by position. A face that is missing or None comes from `fresh`."""

    def __init__(self, known: Sequence[int | None], fresh: Dice) -> None:
        self.known = iter(known)
        self.fresh = fresh
        self.new: list[Die] = []

    def roll(self, sides: Sequence[int]) -> tuple[int, ...]:
        known = [next(self.known, None) for _ in sides]
        positions = [position for position, face in enumerate(known) if face is None]
        missing = [sides[position] for position in positions]
        try:
            rolled = self.fresh.roll(missing) if missing else ()
        except DiceNeeded as needed:
            needed.positions = positions
            raise
        self.new += [Die(count, face) for count, face in zip(missing, rolled, strict=True)]
        supply = iter(rolled)
        return tuple(next(supply) if face is None else face for face in known)


class EndDice:
    """Dice that all show their lowest face, or their highest."""

    def __init__(self, *, highest: bool) -> None:
        self.highest = highest

    def roll(self, sides: Sequence[int]) -> tuple[int, ...]:
        return tuple(count if self.highest else 1 for count in sides)


def roll_with_extra(
    source: Dice, sides: Sequence[int], extra_dice: Sequence[ExtraDice], *, hero_die: int | None = None
) -> tuple[tuple[int, ...], tuple[Die, ...]]:
    """Roll a roll's own dice, any hero die and then the extra dice.

    Return the faces of all that are not extra, and the extra dice.
    """
    own = [*sides, hero_die] if hero_die else list(sides)
    terms = [term for term in extra_dice for _ in range(abs(term.count))]
    try:
        faces = source.roll([*own, *(term.sides for term in terms)])
    except DiceNeeded as needed:
        labels = [""] * len(own) + [term.label for term in terms]
        needed.labels = [labels[position] for position in needed.positions]
        needed.purposes = ["hero" if hero_die and each == len(sides) else "" for each in needed.positions]
        raise
    extra = zip(terms, faces[len(own) :], strict=True)
    return faces[: len(own)], tuple(
        Die(term.sides, face, "extra" if term.count > 0 else "subtracted") for term, face in extra
    )


def pick(choices: Sequence[Choice], source: Dice) -> Choice:
    """Pick one of the choices, each with the same chance."""
    return choices[source.roll([len(choices)])[0] - 1]


def keep(sides: int, faces: Sequence[int], count: int, *, skip: int = 0) -> tuple[Die, ...]:
    """The dice in the order rolled: the `skip` highest dropped, the next `count` kept, the rest dropped."""
    ranked = sorted(range(len(faces)), key=lambda index: -faces[index])
    kept = ranked[skip : skip + count]
    return tuple(Die(sides, face, "kept" if index in kept else "dropped") for index, face in enumerate(faces))


def kept_faces(dice: Sequence[Die]) -> tuple[int, ...]:
    return tuple(die.face for die in dice if die.role == "kept")
