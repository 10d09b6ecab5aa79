"""What a ruleset provides. Views and templates know rulesets only through these classes."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

from .checks import Aptitude, Check, Handicap, Plan
from .dice import Dice
from .inputs import Attack, CombinedStrength, Damage, Initiative
from .values import IllegalMove, Modifier, Outcome, Result, notation

Rules = TypeVar("Rules")


@dataclass(frozen=True)
class Difficulty:
    target: int
    name: str = ""
    # Options that are switched on by picking this difficulty, but not by typing its number.
    options: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Condition:
    label: str
    effect: str
    ends_with_round: bool = False
    ends_with_attack: bool = False
    affects_attackers: bool = False
    # A player can choose this condition for their character.
    is_chosen: bool = False
    skips_turn: bool = False
    # A character has it, as in "has the upper hand". Otherwise they are it, as in "is stunned".
    is_noun: bool = False


@dataclass(frozen=True, slots=True)
class Rule:
    """A rule in a sentence, as a card gives it, and its section of the rules page."""

    anchor: str
    text: str


@dataclass(frozen=True)
class Natural:
    """An outcome that the dice decide by themselves, in the ruleset's own words."""

    name: str
    rule: Rule


@dataclass(frozen=True, slots=True)
class Switch:
    """An option of 0 or 1 that rollers may switch on themselves, even in a call."""

    option: str
    label: str
    # The house rule that must be on for the switch to exist.
    house_rule: str
    helps: bool


class InitiativeRules(ABC):
    rule: Rule
    # The outcomes of an action that cancel the character's other actions that round.
    cancelled_by: Collection[Outcome] = ()
    most_actions = 1
    # Whether one roll stands for the whole fight.
    lasts = False
    # Whether fighters take whole turns, one at a time, in place of single actions.
    takes_turns = False

    @abstractmethod
    def roll(self, initiative: Initiative, source: Dice) -> Result:
        """Roll initiative. The result's `totals` has one value for each action."""

    def line_up(self, initiative: Initiative, earlier: Sequence[int]) -> Sequence[int | None]:
        """Arrange an earlier roll's faces in the positions where the corrected roll asks for them."""
        return earlier


class DamageRules(ABC):
    rule: Rule

    @abstractmethod
    def roll(self, damage: Damage, source: Dice) -> Result: ...

    def formula(self, damage: Damage) -> str:
        """Write what `roll` would roll, such as "2d8+3"."""
        return notation(damage.count, damage.sides, damage.keep, damage.bonus)

    def critical_effect(self, house: Mapping[str, Any]) -> str:
        """Say what a critical hit does, such as "maximum damage", if there are any."""
        return ""

    def before_margin(self, damage: Damage, result: Result) -> Result:
        """Return the result without what was added by a critical that came from the margin."""
        return result

    def carried_over(self, attack_options: dict[str, Any]) -> dict[str, Any]:
        """Pick the options of a hit that still count for its damage."""
        return {}


class StrengthRules(ABC):
    rule: Rule
    # Combined strength has its own difficulties, since a group's result is on another scale than a check's.
    difficulties: Sequence[Difficulty]

    @abstractmethod
    def plan(self, group: CombinedStrength) -> Plan: ...


_PLAIN_NAMES = {
    Outcome.BODGE: "Critical failure",
    Outcome.AUTO_FAILURE: "Automatic failure",
    Outcome.FAILURE: "Failure",
    Outcome.SUCCESS: "Success",
    Outcome.AUTO_SUCCESS: "Automatic success",
    Outcome.CRITICAL: "Critical success",
}


class Ruleset(ABC):
    """The table offers each optional part exactly when a ruleset provides it."""

    # The name under which campaigns store the ruleset.
    name: str
    difficulties: Sequence[Difficulty]
    # A dataclass whose fields are the names in `Check.options`, with their defaults.
    options_type: type
    # A dataclass like `options_type`, for `Check.house`. Each field's metadata comes from `house.described`.
    house_type: type

    # The conditions that can be put on a character.
    conditions: Mapping[str, Condition] = {}
    # The key of the condition that everyone who is down has, if there is one.
    condition_when_down = ""
    # The options of a save that a weapon or spell forces.
    save_options: Mapping[str, Any] = {}
    naturals: Mapping[Outcome, Natural] = {}
    switches: Sequence[Switch] = ()
    # A ruleset with initiative rules has fights with rounds.
    initiative: InitiativeRules | None = None
    damage: DamageRules | None = None
    strength: StrengthRules | None = None
    # The equally likely values of `Check.threshold`. A ruleset with thresholds has obstacles.
    thresholds: Sequence[int] = ()
    # The bonus of the character who is picked to roll a split task.
    split_bonus: Modifier | None = None

    # Whether `plan` takes account of `Check.hero`, `Aptitude.related` and `Check.complementary`.
    hero_points = False
    related_skills = False
    complementary_skills = False
    # Whether the GM can give the whole party a modifier.
    tactics = False
    # Whether a helper who is better than the leader is offered the lead.
    best_leads = False

    @abstractmethod
    def total(self, aptitude: Aptitude, house: Mapping[str, Any]) -> int:
        """Add up what the sheet gives a check."""

    @abstractmethod
    def rank(self, level: int) -> str: ...

    @abstractmethod
    def can_help(self, aptitude: Aptitude) -> bool: ...

    @abstractmethod
    def describe(self, options: Mapping[str, Any], *, with_target: bool) -> list[str]:
        """Put each option in a few words.

        Without `with_target`, leave out options that give a target away.
        """

    @abstractmethod
    def plan(self, check: Check) -> Plan:
        """Say how a check is rolled and judged. Raises `IllegalMove` if the check may not be made."""

    def against(self, options: dict[str, Any], attack: Attack) -> dict[str, Any]:
        """Add to an attack's options what its target's conditions do to it."""
        return options

    def is_save(self, aptitude: Aptitude, options: Mapping[str, Any]) -> bool:
        """Tell whether a check is a save."""
        return aptitude.save or aptitude.bare

    def has_criticals(self, house: Mapping[str, Any]) -> bool:
        return bool(self.naturals)

    def margin_rule(self, house: Mapping[str, Any]) -> Rule | None:
        """Give the rule by which a check's distance from its target makes it critical, if there is one."""
        return None

    def minds_attacks(self, house: Mapping[str, Any]) -> bool:
        """Tell whether `plan` reads `Aptitude.attack` even for a character with no conditions."""
        return False

    def anyone_helps(self, house: Mapping[str, Any]) -> bool:
        """Tell whether a character may help even if `can_help` says that they lack the skill."""
        return False

    def switched_off(self, house: Mapping[str, Any]) -> dict[str, str]:
        """Name the options and other choices that the house rules do without, by their form fields."""
        return {each.option: each.label for each in self.switches if each not in self.switches_under(house)}

    def switches_under(self, house: Mapping[str, Any]) -> list[Switch]:
        return [each for each in self.switches if house.get(each.house_rule)]

    def ready_conditions(self, house: Mapping[str, Any]) -> list[dict[str, Any]]:
        """List the conditions in words that the GM is offered before typing any, as they are stored."""
        return []

    def boosts_under(self, house: Mapping[str, Any]) -> list[Switch]:
        """List the switches that are one tap away on the board. The other switches are in a roll's form."""
        return [each for each in self.switches_under(house) if each.helps]

    def critical_damage(self, house: Mapping[str, Any]) -> str:
        """Describe a critical hit, such as "Fluke: maximum damage".

        The text is empty if no hit is critical.
        """
        effect = provided(self.damage).critical_effect(house)
        return effect and f"{self.critical_name}: {effect}"

    def name_of(self, outcome: Outcome) -> str:
        shown = outcome.shown_as
        return self.naturals[shown].name if shown in self.naturals else _PLAIN_NAMES[shown]

    @property
    def critical_name(self) -> str:
        return self.name_of(Outcome.CRITICAL)

    @property
    def bodge_name(self) -> str:
        return self.name_of(Outcome.BODGE)


def provided(rules: Rules | None) -> Rules:
    """Return an optional part of a ruleset, or refuse the move if the ruleset lacks that part."""
    if rules is None:
        raise IllegalMove("This campaign's rules have no such roll.")
    return rules


def without_difficulty(ruleset: Ruleset, target: int | None, options: Mapping[str, Any]) -> dict[str, Any]:
    """Take out the options that came with picking this target's named difficulty."""
    named = next((each.options for each in ruleset.difficulties if each.target == target), {})
    return {name: value for name, value in options.items() if (name, value) not in named.items()}


def in_force(ruleset: Ruleset, house: Mapping[str, Any], options: Mapping[str, Any]) -> dict[str, Any]:
    """Take out the options whose house rule has been switched off since they were set."""
    gone = ruleset.switched_off(house)
    return {name: value for name, value in options.items() if name not in gone}


def judged_target(ruleset: Ruleset, target: int | None, options: dict[str, Any]) -> int | None:
    """Return the number that a roll must reach, once the options have changed the target."""
    anyone = Aptitude("", 0, Modifier(""), bare=True)
    return ruleset.plan(Check(anyone, target, options)).target


def untrained_handicap(ruleset: Ruleset, house: dict[str, Any]) -> Handicap | None:
    """Return the handicap of anyone who tries a plain check at level 0."""
    return ruleset.plan(Check(Aptitude("", 0, Modifier("")), house=house)).untrained


def action_penalty(ruleset: Ruleset, house: dict[str, Any], dexterity: int, actions: int) -> int:
    """Return the penalty on each check in a round with that many actions."""
    anyone = Aptitude("", 0, Modifier(""), bare=True, dexterity=dexterity)
    return ruleset.plan(Check(anyone, house=house, actions=actions)).bonus


def difficulty_name(
    difficulties: Sequence[Difficulty], target: int | None, options: Mapping[str, Any]
) -> str:
    for difficulty in difficulties:
        if difficulty.target == target and difficulty.options.items() <= options.items():
            return difficulty.name
    return ""
