"""A condition as a character has it: one of the ruleset's or any words, with a duration and a modifier."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import asdict, dataclass
from typing import Any, Literal

from .modifiers import (
    MOST_ON_CHECK,
    ConditionModifier,
    read_modifier,
    require_fit_for_check,
    require_fit_for_damage,
)
from .ruleset import Condition
from .values import ExtraDice, IllegalMove

# The rolls that a condition's modifier can apply to. "checks" are those that are neither attacks nor saves.
RollSort = Literal["attacks", "saves", "checks", "damage"]
ROLL_SORTS: dict[RollSort, str] = {
    "attacks": "attacks",
    "saves": "saves",
    "checks": "other checks",
    "damage": "damage",
}
CHECK_SORTS: tuple[RollSort, ...] = ("attacks", "saves", "checks")
MAX_ROUNDS = 999
MAX_CONDITIONS = 30
MAX_WORDS_LENGTH = 40
# This leaves room for the extra dice of a weapon and of the roll itself.
_MOST_DICE_ON_DAMAGE = 20

# A record's fields that differ from their defaults, or just its key if that is the only one.
Stored = str | dict[str, Any]


@dataclass(frozen=True, slots=True)
class HeldCondition:
    # A condition has either a key of the ruleset's `conditions`, or the GM's own words.
    key: str = ""
    words: str = ""
    # How many rounds the condition was given for. 0 leaves its end to the ruleset or the GM.
    rounds: int = 0
    # The round in which those rounds run out. Outside a fight, it is a round of the next fight.
    last_round: int = 0
    # The id of the fighter at the start of whose turn in that round it ends. Empty for the round's end.
    last_turn: str = ""
    # A number, or text with dice such as "+1d4+1". See `modifiers.py`.
    modifier: int | str = 0
    applies_to: tuple[RollSort, ...] = ()
    # Only the GM knows of a secret condition, and it changes no roll.
    secret: bool = False

    @classmethod
    def load(cls, stored: Stored) -> "HeldCondition":
        if isinstance(stored, str):
            return cls(stored)
        fields: Mapping[str, Any] = stored | {"applies_to": tuple(stored.get("applies_to", ()))}
        return cls(**fields)

    def dump(self) -> Stored:
        fields = {name: value for name, value in asdict(self).items() if value}
        return self.key if fields.keys() == {"key"} else fields

    @property
    def name(self) -> str:
        """What tells the condition from a character's others. Two of one name never add up."""
        return self.key or self.words.casefold()

    def require_fit(self) -> None:
        """Raise `IllegalMove` if a roll that the modifier applies to does not take its dice."""
        extra_dice = read_modifier(self.modifier).extra_dice("")
        for sort in self.applies_to:
            (require_fit_for_damage if sort == "damage" else require_fit_for_check)(extra_dice)

    def label(self, known: Mapping[str, Condition]) -> str:
        return known[self.key].label if self.key else self.words

    def ends_with(self, round_number: int, known: Mapping[str, Condition]) -> bool:
        """Tell whether the condition is over once that round is."""
        if self.last_round:
            return self.last_round <= round_number
        return bool(self.key) and known[self.key].ends_with_round


def modifiers_on(
    conditions: Iterable[HeldCondition], known: Mapping[str, Condition], *sorts: RollSort
) -> tuple[ConditionModifier, ...]:
    """List what these conditions add to any of these sorts of roll."""
    counting = (each for each in conditions if not (each.secret or set(sorts).isdisjoint(each.applies_to)))
    return tuple(ConditionModifier(each.name, each.label(known), each.modifier) for each in counting)


def dice_on(sort: RollSort, conditions: Iterable[HeldCondition]) -> list[ExtraDice]:
    """List the dice that these conditions together add to a sort of roll."""
    counting = (each for each in conditions if sort in each.applies_to and not each.secret)
    return [term for each in counting for term in read_modifier(each.modifier).extra_dice("")]


def require_room_for_dice(conditions: Collection[HeldCondition]) -> None:
    """Raise `IllegalMove` if a character with all of these conditions could no longer make some roll."""
    for sort, name in ROLL_SORTS.items():
        most = _MOST_DICE_ON_DAMAGE if sort == "damage" else MOST_ON_CHECK
        if sum(abs(term.count) for term in dice_on(sort, conditions)) > most:
            raise IllegalMove(f"A character’s conditions add at most {most} dice to {name}.")


def load_conditions(stored: Iterable[Stored]) -> list[HeldCondition]:
    return [HeldCondition.load(each) for each in stored]


def dump_conditions(conditions: Iterable[HeldCondition]) -> list[Stored]:
    return [each.dump() for each in conditions]
