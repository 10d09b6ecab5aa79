"""Turns the numbers that are printed on a d20 sheet or stat block into the numbers that a sheet stores.

A trained skill's total is its level, its attribute and its offset. The level is at least 1, since 0 means
untrained, so the offset holds what a low total needs taken off: with Dexterity +2, Stealth +1 is level 1 and
an offset of -2. Nothing here saves or queries. Set the attributes first, then the skills, then the weapons.
"""

from campaigns.models import Character, Skill, Weapon
from campaigns.models.weapons import TO_HIT_RANGE
from campaigns.support.limits import LEVEL_RANGE
from campaigns.support.refusal import Refusal

# A total, as it is typed or imported, and the offset that such a total can need.
TOTAL_RANGE = (-99, 99)
OFFSET_RANGE = (-199, 199)


def modifier_of(score: int) -> int:
    """Return the modifier of a score: +2 for 14, and -1 for 9."""
    return (score - 10) // 2


def total_of(character: Character, skill: Skill) -> int | None:
    """Return the total of a trained skill. An untrained one has None: its total depends on house rules."""
    if not character.levels.get(skill.pk):
        return None
    return character.levels[skill.pk] + _attribute(character, skill) + character.offsets.get(skill.pk, 0)


def set_total(character: Character, skill: Skill, total: int) -> None:
    """Train the skill so that it comes to exactly `total`, which must be within `TOTAL_RANGE`."""
    needed = total - _attribute(character, skill)
    level = character.levels[skill.pk] = min(max(needed, 1), LEVEL_RANGE[1])
    character.offsets.pop(skill.pk, None)
    if level != needed:
        character.offsets[skill.pk] = needed - level


def attack_total_of(character: Character, weapon: Weapon) -> int | None:
    """Return the weapon's total to hit, or None unless it names a skill that the character is trained in."""
    total = total_of(character, weapon.skill) if weapon.skill else None
    return None if total is None else total + weapon.to_hit


def set_attack_total(character: Character, weapon: Weapon, total: int) -> None:
    """Make the weapon, whose `skill` must be set, come to exactly `total` to hit.

    An untrained skill is trained up to the total, which changes the character. A trained skill stays as it
    is, so that the character's other weapons do too, and the weapon's own bonus makes up the difference.
    """
    if weapon.skill is None:
        raise Refusal(f"Pick the skill that {weapon.name} is used with.", "skill_id")
    skill_total = total_of(character, weapon.skill)
    if skill_total is None:
        set_total(character, weapon.skill, total)
        skill_total = total
    if not TO_HIT_RANGE[0] <= total - skill_total <= TO_HIT_RANGE[1]:
        raise Refusal(f"{total:+} to hit is too far from {weapon.skill.name}’s total of {skill_total:+}.")
    weapon.to_hit = total - skill_total


def _attribute(character: Character, skill: Skill) -> int:
    return character.scores.get(skill.primary_id, 0)
