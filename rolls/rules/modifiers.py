"""A flat modifier as people type it: a number, dice, or a sum of both, such as 2, +1d4 or -1d4+1."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain

from .notation import MAX_BONUS, MAX_DICE, MAX_LENGTH
from .notation.cursor import Cursor
from .notation.pools import read_pool
from .values import ExtraDice, IllegalMove, Modifier, if_any, signed

# The most extra dice that a check takes, and the most sides that each of them has.
MOST_ON_CHECK, MOST_SIDES_ON_CHECK = 10, 20
SWITCHED_OFF = "switched off by the GM"
_HOW = "Write a modifier like 2, +1d4 or -1d4+1."


@dataclass(frozen=True, slots=True)
class FlatModifier:
    number: int = 0
    # Each term's count and sides. A negative count is taken off.
    terms: tuple[tuple[int, int], ...] = ()

    def __add__(self, other: "FlatModifier") -> "FlatModifier":
        return FlatModifier(self.number + other.number, self.terms + other.terms)

    def __bool__(self) -> bool:
        return bool(self.number or self.terms)

    def __str__(self) -> str:
        """Such as "+2" or "+1d4+1"."""
        return with_dice(self.number, self.extra_dice(""))

    @property
    def stored(self) -> int | str:
        """The form in which the modifier is stored and edited: a number, or text if it has dice."""
        return str(self).replace("−", "-") if self.terms else self.number

    def extras(self, label: str) -> tuple[Modifier, ...]:
        return tuple(if_any(label, self.number))

    def extra_dice(self, label: str) -> tuple[ExtraDice, ...]:
        return tuple(ExtraDice(label, count, sides) for count, sides in self.terms)

    def described(self, label: str) -> list[str]:
        """The modifier in a few words, unless it is nothing."""
        return [f"{label} {self}"] if self else []


@dataclass(frozen=True, slots=True)
class ConditionModifier:
    """What one of the roller's conditions adds to a roll."""

    # The condition's name, by which the option "ignored" switches it off.
    name: str
    label: str
    modifier: int | str


def from_conditions(
    modifiers: Iterable[ConditionModifier], ignored: Collection[str], explained: Collection[str]
) -> tuple[tuple[Modifier, ...], tuple[ExtraDice, ...]]:
    """List the numbers and the dice that conditions add.

    One that is `ignored` leaves a note, unless it is among those that the ruleset has `explained` itself.
    """
    numbers: tuple[Modifier, ...] = ()
    dice: tuple[ExtraDice, ...] = ()
    for each in modifiers:
        if each.name not in ignored:
            modifier = read_modifier(each.modifier)
            numbers, dice = numbers + modifier.extras(each.label), dice + modifier.extra_dice(each.label)
        elif each.name not in explained:
            numbers += (Modifier(each.label, note=SWITCHED_OFF),)
    return numbers, dice


def read_modifier(typed: int | str) -> FlatModifier:
    """Read a typed or stored modifier, or raise `IllegalMove` with the reason why it is not one."""
    if isinstance(typed, int):
        return FlatModifier(typed)
    if len(typed) > MAX_LENGTH:
        raise IllegalMove(f"A modifier has at most {MAX_LENGTH} characters.")
    cursor, modifier = Cursor(typed), FlatModifier()
    while cursor.rest:
        is_first = cursor.at == 0
        found = cursor.take("[-+]")
        if not (found or is_first):
            cursor.refuse(_HOW)
        modifier += _read_term(cursor, -1 if found and found[0].endswith("-") else 1)
    if abs(modifier.number) > MAX_BONUS:
        raise IllegalMove(f"A modifier is at most {MAX_BONUS}.")
    return modifier


def _read_term(cursor: Cursor, sign: int) -> FlatModifier:
    if pool := read_pool(cursor):
        if not pool.is_plain or pool.keeps[1]:
            raise IllegalMove(f"A modifier’s dice are only added up, so it can’t be “{pool.written}”. {_HOW}")
        return FlatModifier(terms=((sign * pool.count, pool.sides),))
    if not (digits := cursor.take("[0-9]+")):
        cursor.refuse(_HOW)
    return FlatModifier(sign * int(digits[0]))


def add_options(*options: Mapping[str, int | str]) -> dict[str, int | str]:
    """Add up options that are numbers or stored modifiers, name by name."""
    sums: defaultdict[str, FlatModifier] = defaultdict(FlatModifier)
    for name, value in chain.from_iterable(each.items() for each in options):
        sums[name] += read_modifier(value)
    return {name: modifier.stored for name, modifier in sums.items()}


def with_dice(number: int, extra_dice: Iterable[ExtraDice]) -> str:
    """Write what is added to a roll, such as "+3" or "+1d4+3"."""
    dice = "".join(each.written for each in extra_dice)
    return dice + signed(number) if number or not dice else dice


def require_fit_for_check(extra_dice: Sequence[ExtraDice]) -> None:
    if (count := sum(abs(each.count) for each in extra_dice)) > MOST_ON_CHECK:
        raise IllegalMove(f"A check takes at most {MOST_ON_CHECK} extra dice, and this has {count}.")
    if any(each.sides > MOST_SIDES_ON_CHECK for each in extra_dice):
        raise IllegalMove(f"An extra die on a check has at most {MOST_SIDES_ON_CHECK} sides.")


def require_fit_for_damage(extra_dice: Sequence[ExtraDice]) -> None:
    if any(each.count < 0 for each in extra_dice):
        raise IllegalMove("Dice can be added to damage, but not taken off.")
    if (count := sum(each.count for each in extra_dice)) > MAX_DICE:
        raise IllegalMove(f"Damage takes at most {MAX_DICE} extra dice, and this has {count}.")
