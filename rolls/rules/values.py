"""The values that rules take and return."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from itertools import islice
from typing import Literal


class IllegalMove(Exception):
    """An illegal move. The message is the plain reason, for the player to read."""


class Outcome(StrEnum):
    BODGE = "bodge"
    AUTO_FAILURE = "auto_failure"
    FAILURE = "failure"
    SUCCESS = "success"
    AUTO_SUCCESS = "auto_success"
    CRITICAL = "critical"
    # A critical and a bodge that depend on the result's distance from the target, and so give the target
    # away.
    MARGIN_CRITICAL = "margin_crit"
    MARGIN_BODGE = "margin_bodge"

    @property
    def shown_as(self) -> "Outcome":
        """The outcome whose name and colour a card shows for this outcome."""
        return _SHOWN_AS.get(self, self)


_SHOWN_AS = {Outcome.MARGIN_CRITICAL: Outcome.CRITICAL, Outcome.MARGIN_BODGE: Outcome.BODGE}
BY_MARGIN = tuple(_SHOWN_AS)
CRITICALS = (Outcome.CRITICAL, Outcome.MARGIN_CRITICAL)
BODGES = (Outcome.BODGE, Outcome.MARGIN_BODGE)
SUCCESSES = (Outcome.SUCCESS, Outcome.AUTO_SUCCESS, *CRITICALS)
FAILURES = (*BODGES, Outcome.AUTO_FAILURE, Outcome.FAILURE)


@dataclass(frozen=True, slots=True)
class Modifier:
    """A labelled number. One that adds nothing stays listed, with a note that says what it does."""

    label: str
    value: int = 0
    note: str = ""

    def __str__(self) -> str:
        return f"{self.label} {signed(self.value)}"


@dataclass(frozen=True, slots=True)
class ExtraDice:
    """A flat modifier whose size is rolled. A negative count is taken off."""

    label: str
    count: int
    sides: int

    @property
    def written(self) -> str:
        """Such as "+1d4"."""
        return f"{signed(self.count)}d{self.sides}"

    def __str__(self) -> str:
        return f"{self.label} {self.written}"


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def notation(count: int, sides: int, keep: int | None, bonus: int, how: str = "kh") -> str:
    """Such as "4d6kh3+1"."""
    kept = f"{how}{keep}" if keep and keep < count else ""
    return f"{count}d{sides}{kept}{f'{bonus:+}' if bonus else ''}"


def written_sum(own_dice: Iterable[str], extra_dice: Iterable[ExtraDice], bonus: int) -> str:
    """Write damage as one sum, such as "4d6kh3+1d4+1". Flat damage is just its number."""
    dice = "+".join([*own_dice, *(f"{term.count}d{term.sides}" for term in extra_dice)])
    if not dice:
        return str(max(bonus, 0))
    return f"{dice}{bonus:+}" if bonus else dice


def sum_of(modifiers: Iterable[Modifier]) -> int:
    return sum(modifier.value for modifier in modifiers)


def if_any(label: str, value: int) -> list[Modifier]:
    """The modifier, unless it is zero."""
    return [Modifier(label, value)] if value else []


@dataclass(frozen=True, slots=True)
class Die:
    sides: int
    face: int
    role: Literal["kept", "dropped", "hero", "extra", "subtracted"] = "kept"


@dataclass(frozen=True, slots=True)
class Result:
    dice: tuple[Die, ...]
    modifiers: tuple[Modifier, ...]
    total: int
    # The number to reach, with `target_modifiers` already in it.
    target: int | None = None
    target_modifiers: tuple[Modifier, ...] = ()
    difficulty: str = ""
    outcome: Outcome | None = None
    level: int | None = None
    hero_spent: bool = False
    # An initiative roll's results, one for each action.
    totals: tuple[int, ...] = ()
    # The extra dice that were rolled. Their faces are the last of `dice`, and are not among `modifiers`.
    extra_dice: tuple[ExtraDice, ...] = ()

    @property
    def own_dice(self) -> tuple[Die, ...]:
        """The dice that were rolled before the extra dice."""
        return self.dice[: len(self.dice) - sum(abs(term.count) for term in self.extra_dice)]

    @property
    def extra_faces(self) -> list[tuple[ExtraDice, tuple[int, ...]]]:
        """Each term of the extra dice, with its faces."""
        faces = (die.face for die in self.dice[len(self.own_dice) :])
        return [(term, tuple(islice(faces, abs(term.count)))) for term in self.extra_dice]


def sum_of_extra(dice: Iterable[Die]) -> int:
    """Add up the extra dice among a roll's dice."""
    return sum({"extra": die.face, "subtracted": -die.face}.get(die.role, 0) for die in dice)


def reached(total: int, target: int | None) -> Outcome | None:
    if target is None:
        return None
    return Outcome.SUCCESS if total >= target else Outcome.FAILURE


def success_level(total: int, target: int | None, outcome: Outcome | None) -> int | None:
    """Result minus target, but never below 0 on a success or above -1 on a failure."""
    if target is None:
        return None
    return max(total - target, 0) if outcome in SUCCESSES else min(total - target, -1)
