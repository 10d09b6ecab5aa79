"""Reads and changes `Character.conditions`. Whoever changes them must save the character."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from campaigns.models import Character
from rolls.log.visibility import Viewer, conditions_seen
from rolls.rules import Ruleset
from rolls.rules.conditions import ROLL_SORTS, HeldCondition, dump_conditions, load_conditions
from rolls.rules.modifiers import read_modifier
from rolls.wording import counted, listed


@dataclass(frozen=True, slots=True)
class ConditionTag:
    """A condition in words."""

    label: str
    # The sentences that say what the condition does and how long it lasts.
    effect: str
    secret: bool


def held(character: Character) -> list[HeldCondition]:
    """List all of the character's conditions, the secret ones included."""
    return load_conditions(character.conditions)


def keys_in_force(character: Character) -> tuple[str, ...]:
    """List the ruleset's conditions that count for the character's rolls."""
    return tuple(each.key for each in held(character) if each.key and not each.secret)


def keys_on_checks(character: Character, ruleset: Ruleset) -> tuple[str, ...]:
    """List the ruleset's conditions that count for a check by or on the character, being down included."""
    keys, when_down = keys_in_force(character), ruleset.condition_when_down
    return (*keys, when_down) if when_down and character.is_down and when_down not in keys else keys


def loses_turn(character: Character, ruleset: Ruleset) -> bool:
    """Tell whether a condition skips the character's turn. The order itself sees to those who are down."""
    known = ruleset.conditions
    return not character.is_down and any(known[key].skips_turn for key in keys_in_force(character))


def gain(character: Character, conditions: Iterable[HeldCondition]) -> None:
    """Add the conditions that the character doesn't have yet."""
    having = held(character)
    names = {(each.name, each.secret) for each in having}
    added = [each for each in conditions if (each.name, each.secret) not in names]
    character.conditions = dump_conditions([*having, *added])


def use_up(character: Character, keys: Collection[str]) -> None:
    """Take away the ruleset's conditions that a roll has used up."""
    left = (each for each in held(character) if each.secret or each.key not in keys)
    character.conditions = dump_conditions(left)


def tags_of(character: Character, viewer: Viewer) -> list[ConditionTag]:
    """Describe the conditions that the viewer may know of, given that they see the character.

    The dead show none. Their conditions stay stored, since a death can be taken back.
    """
    if character.is_dead:
        return []
    return [tag_of(each, viewer) for each in conditions_seen(viewer, character)]


def tag_of(condition: HeldCondition, viewer: Viewer) -> ConditionTag:
    known = viewer.ruleset.conditions
    sentences = (
        known[condition.key].effect if condition.key else "",
        _describe_modifier(condition),
        _describe_end(condition),
        "It is secret, and changes no roll" if condition.secret else "",
    )
    effect = " ".join(f"{each}." for each in sentences if each)
    return ConditionTag(condition.label(known), effect, condition.secret)


def describe_terms(condition: HeldCondition) -> str:
    """Write what a condition was given with, such as "+1d4 to attacks and saves, 10 rounds"."""
    rounds = counted(condition.rounds, "round") if condition.rounds else ""
    return ", ".join(filter(None, [_describe_modifier(condition), rounds, "secret" * condition.secret]))


def _describe_modifier(condition: HeldCondition) -> str:
    """Write a modifier with its rolls, such as "+1d4 to attacks and saves"."""
    rolls = [ROLL_SORTS[each] for each in condition.applies_to]
    return f"{read_modifier(condition.modifier)} to {listed(rolls)}" if condition.modifier else ""


def _describe_end(condition: HeldCondition) -> str:
    if not condition.last_round:
        return ""
    return f"Ends {'during' if condition.last_turn else 'with'} round {condition.last_round} of the fight"
