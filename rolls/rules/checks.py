"""A check in any ruleset: what goes into it, and how its plan gives both a result and exact odds."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache, lru_cache
from itertools import product
from typing import Any

from .dice import Dice, keep, kept_faces
from .values import SUCCESSES, Die, Modifier, Outcome, Result, success_level, sum_of


@dataclass(frozen=True, slots=True)
class Aptitude:
    """What a character's sheet says about one skill or, if `bare`, one attribute."""

    name: str
    level: int
    primary: Modifier
    secondary: Modifier | None = None
    needs_training: bool = False
    planning_helps: bool = True
    bare: bool = False
    attack: bool = False
    brawling: bool = False
    # The total of a trained skill that can stand in for this one.
    related: Modifier | None = None
    intelligence: int = 0
    dexterity: int = 0
    # `primary` is not the skill's usual attribute.
    swapped: bool = False

    @property
    def trained(self) -> bool:
        return self.bare or self.level > 0

    @property
    def usable(self) -> bool:
        return self.trained or not self.needs_training or self.related is not None


@dataclass(frozen=True, slots=True)
class Check:
    """Everything that decides a check except its dice."""

    aptitude: Aptitude
    target: int | None = None
    # By the field names of the ruleset's `options_type` and `house_type`.
    options: dict[str, Any] = field(default_factory=dict)
    house: dict[str, Any] = field(default_factory=dict)
    conditions: tuple[str, ...] = ()
    # Skill totals: other characters' in this skill, and this character's in other skills.
    helpers: tuple[Modifier, ...] = ()
    complementary: tuple[Modifier, ...] = ()
    # Flat modifiers that come from the situation, such as the party's tactics.
    extras: tuple[Modifier, ...] = ()
    actions: int = 1
    tries: int = 1
    # The count of tries or helpers that earns the larger bonus. None outside a call.
    threshold: int | None = None
    hero: bool = False


@dataclass(frozen=True, slots=True)
class Throw:
    """Roll `count` dice and keep `kept` of them, then perhaps a hero die."""

    count: int
    sides: int
    kept: int
    keep_low: bool = False
    hero_die: int | None = None

    def __str__(self) -> str:
        dropped = f", drop the {'highest' if self.keep_low else 'lowest'}" if self.count > self.kept else ""
        hero = f", add a d{self.hero_die}" if self.hero_die else ""
        return f"{self.count if self.count > 1 else ''}d{self.sides}{dropped}{hero}"

    def read(self, faces: Sequence[int]) -> tuple[Die, ...]:
        return keep(self.sides, faces, self.kept, skip=self.count - self.kept if self.keep_low else 0)


# Gives the outcome from the kept faces, the hero die's face and the sum that the faces must reach.
Grade = Callable[[tuple[int, ...], int | None, int | None], Outcome | None]


@dataclass(frozen=True, slots=True)
class Handicap:
    """What a lack of training costs, in the ruleset's own words."""

    # The short form that is shown beside a skill's total, such as "1 die".
    brief: str
    sentence: str


@dataclass(frozen=True, slots=True)
class Plan:
    """A check that is ready for its dice."""

    throw: Throw
    grade: Grade
    modifiers: tuple[Modifier, ...]
    target: int | None
    target_modifiers: tuple[Modifier, ...] = ()
    difficulty: str = ""
    untrained: Handicap | None = None

    @property
    def bonus(self) -> int:
        return sum_of(self.modifiers)

    @property
    def needed(self) -> int | None:
        return None if self.target is None else self.target - self.bonus

    def roll(self, source: Dice) -> Result:
        throw = self.throw
        faces = source.roll([throw.sides] * throw.count + ([throw.hero_die] if throw.hero_die else []))
        dice = throw.read(faces[: throw.count])
        kept, hero = kept_faces(dice), None
        if throw.hero_die:
            hero = faces[-1]
            dice += (Die(throw.hero_die, hero, "hero"),)
        total = sum(kept) + (hero or 0) + self.bonus
        outcome = self.grade(kept, hero, self.needed)
        return Result(
            dice,
            self.modifiers,
            total,
            target=self.target,
            target_modifiers=self.target_modifiers,
            difficulty=self.difficulty,
            outcome=outcome,
            level=success_level(total, self.target, outcome),
            hero_spent=hero is not None and outcome is not Outcome.BODGE,
        )

    def chance(self, known: tuple[int, ...] = (), of: tuple[Outcome, ...] = SUCCESSES) -> Fraction | None:
        """The exact chance of these outcomes, or None with no target. The first dice show `known` faces."""
        if (needed := self.needed) is None:
            return None
        return _chance(self.throw, self.grade, needed, known[: self.throw.count], of)

    def levels(self) -> Mapping[int, Fraction]:
        """The exact chance of each success level; empty with no target."""
        return _levels(self.throw, self.grade, self.needed)


@lru_cache(maxsize=1024)
def _levels(throw: Throw, grade: Grade, needed: int | None) -> Mapping[int, Fraction]:
    ways = _ways(throw)
    counts: Counter[int] = Counter()
    for (kept, hero), count in ways.items():
        level = success_level(sum(kept) + (hero or 0), needed, grade(kept, hero, needed))
        if level is not None:
            counts[level] += count
    return {level: Fraction(count, ways.total()) for level, count in counts.items()}


@lru_cache(maxsize=4096)
def _chance(
    throw: Throw, grade: Grade, needed: int, known: tuple[int, ...], of: tuple[Outcome, ...]
) -> Fraction:
    ways = _ways(throw, known)
    wins = sum(count for (kept, hero), count in ways.items() if grade(kept, hero, needed) in of)
    return Fraction(wins, ways.total())


@cache
def _ways(throw: Throw, known: tuple[int, ...] = ()) -> Counter[tuple[tuple[int, ...], int | None]]:
    """Count the ways in which each set of kept faces and hero face can come up."""
    unknown = product(range(1, throw.sides + 1), repeat=throw.count - len(known))
    pools = (known + faces for faces in unknown)
    kept = [tuple(sorted(kept_faces(throw.read(faces)))) for faces in pools]
    heroes: Sequence[int | None] = range(1, throw.hero_die + 1) if throw.hero_die else [None]
    return Counter(product(kept, heroes))
