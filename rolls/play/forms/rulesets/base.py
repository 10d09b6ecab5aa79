from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Protocol

from django import forms

from rolls.rules.checks import Aptitude
from rolls.rules.modifiers import ConditionModifier
from rolls.rules.ruleset import Condition

from ...terms import JudgedBy
from ..fields import any_of
from ..niches import Niche


@dataclass(frozen=True)
class Occasion:
    """What a form is for, which decides the options that it offers and accepts."""

    # An entry's kind: "check", "damage", "initiative" or "strength". Or "challenge", for the options of all
    # of a challenge's attempts; or "aid", for the numbers that the GM adds to the next attempt.
    kind: str = "check"
    by_gm: bool = False
    # The GM has set these options, and a player can change none of them.
    given: Mapping[str, Any] | None = None
    # The roller's aptitude. It is None in a call, which is for many characters.
    aptitude: Aptitude | None = None
    conditions: Collection[str] = field(default_factory=tuple)
    condition_modifiers: Sequence[ConditionModifier] = ()
    judged_by: JudgedBy = "target"
    # The house rules that an earlier roll was made under. None means the campaign's current ones.
    house: Mapping[str, Any] | None = None

    def under(self, house: Mapping[str, Any]) -> "Occasion":
        return replace(self, house=house) if self.house is None else self

    @property
    def sets_modifiers(self) -> bool:
        return self.by_gm or self.given is None


def switching_off(occasion: Occasion, known: Mapping[str, Condition]) -> dict[str, forms.Field]:
    """Make the GM's field that leaves conditions out of a roll.

    It offers those that have a modifier, and those among the ruleset's `known` ones that are in play.
    """
    labels = {key: known[key].label for key in occasion.conditions if key in known}
    labels |= {each.name: each.label for each in occasion.condition_modifiers}
    if not (occasion.by_gm and labels):
        return {}
    return {"ignored": any_of("Conditions to switch off for this roll", labels.items())}


class RulesetForm(Protocol):
    @property
    def everyday(self) -> tuple[str, ...]:
        """The fields that are not folded away."""

    @property
    def against_observers(self) -> dict[str, Any]:
        """Options that the actors of a roll against observers always have."""

    @property
    def niches(self) -> Sequence[Niche]:
        """The options that matter to only some skills."""

    @property
    def for_untrained(self) -> tuple[str, ...]:
        """The fields that matter only to a character who has not learned the skill."""

    def fields(self, occasion: Occasion) -> dict[str, forms.Field]:
        """Make the form's fields, named like those of the ruleset's `options_type`."""
