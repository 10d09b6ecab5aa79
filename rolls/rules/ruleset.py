"""What a ruleset provides. Views and templates know rulesets through this alone."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

from .checks import Aptitude, Check, Plan
from .values import Modifier


@dataclass(frozen=True)
class Difficulty:
    target: int
    name: str = ""
    # Options that picking it switches on, and typing its number does not.
    options: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Condition:
    label: str
    effect: str
    ends_with_round: bool = False
    ends_with_attack: bool = False


class Ruleset(Protocol):
    @property
    def key(self) -> str: ...

    @property
    def features(self) -> frozenset[str]:
        """Which optional parts of the table it uses.

        Any of: naturals (flukes and bodges), hero, related, obstacle, strength, split, rounds, damage,
        tactics, complementary, best_leads.
        """

    @property
    def difficulties(self) -> Sequence[Difficulty]: ...

    @property
    def conditions(self) -> Mapping[str, Condition]:
        """What can be put on a character."""

    @property
    def options_type(self) -> type:
        """A dataclass whose fields are the keys of `Check.options`, with their defaults."""

    @property
    def house_type(self) -> type:
        """The same for `Check.house`. Each field's metadata comes from `house.described`."""

    def total(self, aptitude: Aptitude, house: Mapping[str, Any]) -> int:
        """What the sheet adds to a check."""

    def rank(self, level: int) -> str: ...

    def can_help(self, aptitude: Aptitude) -> bool: ...

    def describe(self, options: Mapping[str, Any], *, with_target: bool) -> list[str]:
        """A few words for each option. Without `with_target`, none that would give a target away."""

    def plan(self, check: Check) -> Plan:
        """Raises `Refused` if the check may not be made."""


def judged_target(ruleset: Ruleset, target: int | None, options: dict[str, Any]) -> int | None:
    """The number that anyone's roll must reach, once the options have moved it."""
    anyone = Aptitude("", 0, Modifier(""), bare=True)
    return ruleset.plan(Check(anyone, target, options)).target


def difficulty_name(
    difficulties: Sequence[Difficulty], target: int | None, options: Mapping[str, Any]
) -> str:
    for difficulty in difficulties:
        if difficulty.target == target and difficulty.options.items() <= options.items():
            return difficulty.name
    return ""
