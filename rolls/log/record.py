"""What a stored roll holds: its inputs, faces and result, so that nothing later rewrites it."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any, Literal

import msgspec

from rolls.rules.checks import Check
from rolls.rules.inputs import CombinedStrength, Damage, Initiative
from rolls.rules.modifiers import read_modifier
from rolls.rules.notation import FreeRoll
from rolls.rules.values import ExtraDice, Result


class Record(msgspec.Struct, frozen=True, omit_defaults=True):
    """A stored roll. Exactly one of the five inputs is set: the one named like the entry's kind."""

    result: Result
    check: Check | None = None
    strength: CombinedStrength | None = None
    damage: Damage | None = None
    initiative: Initiative | None = None
    free: FreeRoll | None = None
    # Every face in the order rolled, except the hero die and extra dice.
    # Faces that a correction no longer needs stay here.
    pool: tuple[int, ...] = ()
    # Likewise the faces of the extra dice, by their modifier's label and their sides, such as "Blessed d4".
    extra_pool: dict[str, tuple[int, ...]] = {}
    # The exact chance before the roll, such as "9/16".
    chance: str = ""
    # Words for the card, such as "Rolled by the GM" or "Took 10 minutes". Code never looks into them.
    remarks: tuple[str, ...] = ()
    # The dice were not rolled again, but taken from an earlier attempt.
    same_dice: bool = False
    # The hero point was spent after the dice were seen.
    late_hero: bool = False
    # The late hero point was turned down. It is "over" once a failure's text that waited has been shown.
    last_chance: Literal["", "declined", "over"] = ""
    # The GM has corrected the roll.
    corrected: bool = False
    # Conditions that the roll used up, and that come back if it is voided.
    used_conditions: tuple[str, ...] = ()
    # What each action of an initiative roll is for, where its player said.
    declared: tuple[str, ...] = ()
    # The roll was an observer's, against characters who were sneaking.
    observing: bool = False
    # How many of the check's tries came from earlier attempts at its obstacle.
    earlier_tries: int = 0
    # The roll was made for the GM alone, who has since revealed it.
    was_secret: bool = False
    # The roller's `Character.dice_colour`, or 0 for the GM's dice. Releases up to 1.4 stored none.
    dice_colour: int | None = None
    # For an NPC's attack in its own turn, how many attacks a turn its sheet then had. Otherwise 0.
    attacks_a_turn: int = 0
    # What a weapon's roll is for, unless it is an attack's damage.
    effect: Literal["", "save", "heal"] = ""

    @classmethod
    def load(cls, stored: Any) -> "Record":
        return msgspec.convert(stored, cls)

    @classmethod
    def of(cls, result: Result, **fields: Any) -> "Record":
        return cls(result, pool=tuple(die.face for die in result.own_dice if die.role != "hero"), **fields)

    @property
    def additions(self) -> list[str]:
        """What the roller added to terms that the GM set, such as "Mira added +1d4"."""
        check = self.check
        return read_modifier(check.added).described(f"{check.added_by} added") if check else []

    @property
    def named_dice(self) -> list[str]:
        """The extra dice that `additions` leaves out, such as "Sneak attack +2d6"."""
        added = self.check.added_label if self.check else None
        return [str(term) for term in self.result.extra_dice if term.label != added]

    @property
    def inputs(self) -> Check | CombinedStrength | Damage | Initiative | FreeRoll | None:
        return self.check or self.strength or self.damage or self.initiative or self.free

    def known_faces_of(self, extra_dice: Iterable[ExtraDice]) -> list[int | None]:
        """Give each extra die the face that it had in this roll, or None if it has not been rolled yet."""
        left = {key: iter(faces) for key, faces in self.extra_pool.items()}
        return [
            next(left.get(_pool_key(term), iter(())), None)
            for term in extra_dice
            for _ in range(abs(term.count))
        ]

    def with_extra_faces(self) -> "Record":
        """Return the record with any new faces of its result's extra dice added to `extra_pool`."""
        rolled: defaultdict[str, tuple[int, ...]] = defaultdict(tuple)
        for term, faces in self.result.extra_faces:
            rolled[_pool_key(term)] += faces
        longest = {key: max(self.extra_pool.get(key, ()), faces, key=len) for key, faces in rolled.items()}
        return msgspec.structs.replace(self, extra_pool=self.extra_pool | longest)

    def dump(self) -> dict[str, Any]:
        return msgspec.to_builtins(self)


def _pool_key(term: ExtraDice) -> str:
    return f"{term.label} d{term.sides}"
