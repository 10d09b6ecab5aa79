"""A check in any ruleset: what goes into it, and how its plan gives both a result and exact odds."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache, lru_cache, partial
from itertools import product
from typing import Any

from .chances import runs, ways_by_sum
from .dice import Dice, keep, kept_faces, roll_with_extra
from .modifiers import ConditionModifier, from_conditions, read_modifier, require_fit_for_check
from .values import SUCCESSES, Die, ExtraDice, Modifier, Outcome, Result, success_level, sum_of, sum_of_extra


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
    # The skill is marked as a save.
    save: bool = False
    # The role of the primary attribute, such as "strength", if it has one.
    role: str = ""
    # In d20, what a trained skill adds beside its level and attribute, so as to come to a printed total.
    offset: int = 0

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
    # Like `extras`, but rolled.
    extra_dice: tuple[ExtraDice, ...] = ()
    # The modifier that the roller added to terms that the GM set, as it is stored, and who added it.
    added: int | str = 0
    added_by: str = ""
    condition_modifiers: tuple[ConditionModifier, ...] = ()

    @property
    def added_label(self) -> str:
        return f"Added by {self.added_by}"

    def flat_modifiers(self, label: str) -> tuple[tuple[Modifier, ...], tuple[ExtraDice, ...]]:
        """List the numbers and the dice of every flat modifier. The option "flat" gets the `label`."""
        flat, added = read_modifier(self.options.get("flat", 0)), read_modifier(self.added)
        ignored = self.options.get("ignored", ())
        numbers, dice = from_conditions(self.condition_modifiers, ignored, self.conditions)
        return (
            (*flat.extras(label), *self.extras, *numbers, *added.extras(self.added_label)),
            (*flat.extra_dice(label), *self.extra_dice, *dice, *added.extra_dice(self.added_label)),
        )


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
# As that sum grows, an outcome that has given way to another never comes back.
Grade = Callable[[tuple[int, ...], int | None, int | None], Outcome | None]
# The number of ways to roll each set of kept faces and hero face.
_Ways = Counter[tuple[tuple[int, ...], int | None]]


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
    extra_dice: tuple[ExtraDice, ...] = ()
    # The labels of the conditions that make the check fail whatever is rolled.
    failed_by: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if self.extra_dice:
            require_fit_for_check(self.extra_dice)

    @property
    def bonus(self) -> int:
        return sum_of(self.modifiers)

    @property
    def needed(self) -> int | None:
        return None if self.target is None else self.target - self.bonus

    def roll(self, source: Dice) -> Result:
        throw = self.throw
        faces, extra = roll_with_extra(
            source, [throw.sides] * throw.count, self.extra_dice, hero_die=throw.hero_die
        )
        dice = throw.read(faces[: throw.count])
        kept, hero = kept_faces(dice), None
        if throw.hero_die:
            hero = faces[-1]
            dice += (Die(throw.hero_die, hero, "hero"),)
        added = sum_of_extra(extra)
        total = sum(kept) + (hero or 0) + self.bonus + added
        outcome = self.grade(kept, hero, None if self.needed is None else self.needed - added)
        return Result(
            dice + extra,
            self.modifiers,
            total,
            target=self.target,
            target_modifiers=self.target_modifiers,
            difficulty=self.difficulty,
            outcome=outcome,
            level=success_level(total, self.target, outcome),
            hero_spent=hero is not None and outcome is not Outcome.BODGE,
            extra_dice=self.extra_dice,
        )

    def chance(self, known: tuple[int, ...] = (), of: tuple[Outcome, ...] = SUCCESSES) -> Fraction | None:
        """The exact chance of these outcomes, or None with no target. The first dice show `known` faces."""
        if (needed := self.needed) is None:
            return None
        return _chance(self.throw, self.grade, needed, self.extra_dice, known[: self.throw.count], of)

    def levels(self) -> Mapping[int, Fraction]:
        """The exact chance of each success level; empty with no target."""
        if (needed := self.needed) is None:
            return {}
        return _levels(self.throw, self.grade, needed, self.extra_dice)


@lru_cache(maxsize=1024)
def _levels(
    throw: Throw, grade: Grade, needed: int, extra_dice: tuple[ExtraDice, ...]
) -> Mapping[int, Fraction]:
    ways, extra = _ways(throw), ways_by_sum(extra_dice)
    counts: Counter[int] = Counter()
    for (shown, outcome, sums), count in _graded(ways, grade, needed, extra).items():
        for added in sums:
            level = success_level(shown + added, needed, outcome)
            assert level is not None
            counts[level] += count * extra[added]
    all_ways = ways.total() * extra.total()
    return {level: Fraction(count, all_ways) for level, count in counts.items()}


@lru_cache(maxsize=4096)
def _chance(
    throw: Throw,
    grade: Grade,
    needed: int,
    extra_dice: tuple[ExtraDice, ...],
    known: tuple[int, ...],
    of: tuple[Outcome, ...],
) -> Fraction:
    ways, extra = _ways(throw, known), ways_by_sum(extra_dice)
    wins = sum(
        count * sum(extra[added] for added in sums)
        for (_, outcome, sums), count in _graded(ways, grade, needed, extra).items()
        if outcome in of
    )
    return Fraction(wins, ways.total() * extra.total())


def _graded(
    ways: _Ways, grade: Grade, needed: int, extra: Counter[int]
) -> Counter[tuple[int, Outcome | None, range]]:
    """Count a throw's ways by what its dice add up to, an outcome, and the extra dice's sums that give it."""
    every_sum = range(min(extra), max(extra) + 1)

    def outcome_of(kept: tuple[int, ...], hero: int | None, added: int) -> Outcome | None:
        return grade(kept, hero, needed - added)

    counts: Counter[tuple[int, Outcome | None, range]] = Counter()
    for (kept, hero), count in ways.items():
        for outcome, sums in runs(every_sum, partial(outcome_of, kept, hero)):
            counts[sum(kept) + (hero or 0), outcome, sums] += count
    return counts


@cache
def _ways(throw: Throw, known: tuple[int, ...] = ()) -> _Ways:
    """Count the ways in which each set of kept faces and hero face can come up."""
    unknown = product(range(1, throw.sides + 1), repeat=throw.count - len(known))
    pools = (known + faces for faces in unknown)
    kept = [tuple(sorted(kept_faces(throw.read(faces)))) for faces in pools]
    heroes: Sequence[int | None] = range(1, throw.hero_die + 1) if throw.hero_die else [None]
    return Counter(product(kept, heroes))
