"""The inputs of the rolls that are not checks. They are the same for every ruleset."""

from dataclasses import dataclass, field
from typing import Any

from .values import Modifier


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


@dataclass(frozen=True, slots=True)
class Damage:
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


@dataclass(frozen=True, slots=True)
class CombinedStrength:
    strengths: tuple[Modifier, ...]
    target: int | None = None
    options: dict[str, Any] = field(default_factory=dict)
