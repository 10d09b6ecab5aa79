"""The inputs of the rolls that are not checks. They are the same for every ruleset."""

from dataclasses import dataclass, field
from typing import Any

from .modifiers import ConditionModifier, FlatModifier, from_conditions, require_fit_for_damage
from .values import ExtraDice, Modifier


@dataclass(frozen=True, slots=True)
class Initiative:
    actions: int = 1
    options: dict[str, Any] = field(default_factory=dict)
    conditions: tuple[str, ...] = ()
    dexterity: int = 0
    house: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Attack:
    """What an attack's named target adds to the check."""

    # The attacker's conditions, and the target's.
    conditions: tuple[str, ...]
    target_conditions: tuple[str, ...]
    thrusts: bool = False
    melee: bool = True


@dataclass(frozen=True, slots=True)
class Damage:
    # The weapon's own dice. Flat damage has a count of 0, and then `sides` means nothing.
    count: int
    sides: int
    keep: int | None = None
    bonus: int = 0
    kind: str = "melee"
    critical: bool = False
    options: dict[str, Any] = field(default_factory=dict)
    conditions: tuple[str, ...] = ()
    # For a hit's damage, the house rules under which it hit.
    house: dict[str, Any] = field(default_factory=dict)
    # Flat modifiers with a label of their own, such as an attribute, a further term or a sneak attack.
    extras: tuple[Modifier, ...] = ()
    extra_dice: tuple[ExtraDice, ...] = ()
    condition_modifiers: tuple[ConditionModifier, ...] = ()

    def _from_conditions(self) -> tuple[tuple[Modifier, ...], tuple[ExtraDice, ...]]:
        return from_conditions(self.condition_modifiers, self.options.get("ignored", ()), self.conditions)

    def all_extras(self) -> tuple[Modifier, ...]:
        return *self.extras, *self._from_conditions()[0]

    def all_extra_dice(self, typed: FlatModifier, label: str) -> tuple[ExtraDice, ...]:
        """List the extra dice, with those of the `typed` modifier. Raises `IllegalMove` if they don't fit."""
        extra_dice = (*self.extra_dice, *self._from_conditions()[1], *typed.extra_dice(label))
        require_fit_for_damage(extra_dice)
        return extra_dice


@dataclass(frozen=True, slots=True)
class CombinedStrength:
    strengths: tuple[Modifier, ...]
    target: int | None = None
    options: dict[str, Any] = field(default_factory=dict)
