"""Finds the campaign's skill for a save or an attack that was printed for another game."""

import re
from collections.abc import Sequence

from campaigns.models import Attribute, Character, Skill, Weapon
from campaigns.support import attribute_names

from . import cells
from .existing import Existing

_SAVE_WORDS = re.compile(r" ?(saving ?throws?|saves?)$")
_SAVE_ATTRIBUTES = {
    **dict.fromkeys(("fort", "fortitude"), "Constitution"),
    **dict.fromkeys(("ref", "reflex"), "Dexterity"),
    "will": "Wisdom",
}
# Words in the names of skills, or of weapons, that tell what kind of attack they are.
_KIND_WORDS = {
    Weapon.Kind.SPELL: re.compile(r"spell|magic|sorcery"),
    Weapon.Kind.RANGED: re.compile(r"ranged|archery|bows?\b|sling|dart|throw|shoot|firearm|gun|pistol|rifle"),
}
_UNARMED = re.compile(r"\b(unarmed|fist|punch|kick)")
_NATURAL = re.compile(r"\b(bite|jaw|claw|talon|beak|slam|tail|tentacle|gore|horn|hoo[fv]|tusk|sting|ram\b)")


def is_save_heading(heading: str) -> bool:
    return bool(_SAVE_WORDS.search(cells.word(heading)))


def save_subject(name: str, existing: Existing) -> Skill | Attribute | None:
    """Find the save skill that "Con" or "Reflex save" means, or else the attribute."""
    word = _SAVE_WORDS.sub("", cells.word(name))
    saves = [each for each in existing.skills if each.is_save and not each.retired]
    if named := next((each for each in saves if _SAVE_WORDS.sub("", cells.word(each.name)) == word), None):
        return named
    attribute = attribute_names.meant(_SAVE_ATTRIBUTES.get(word, word), existing.attributes)
    return next((each for each in saves if attribute and each.primary_id == attribute.pk), attribute)


def kind_of(name: str) -> str:
    """Tell from the name of a skill or weapon whether it is melee, ranged or a spell."""
    kinds = (kind for kind, words in _KIND_WORDS.items() if words.search(name.lower()))
    return next(kinds, Weapon.Kind.MELEE)


def attack_skill(character: Character, weapon: Weapon, skills: Sequence[Skill]) -> Skill | None:
    """Pick the attack skill that suits a weapon best. There is none only if the campaign has none."""
    name = weapon.name.lower()

    def fit(skill: Skill) -> tuple[int, ...]:
        skill_name, is_brawling = skill.name.lower(), skill.use == Skill.Use.BRAWLING
        is_general = "melee" in skill_name or "finesse" in skill_name
        return (
            kind_of(skill.name) == weapon.kind,
            skill_name in name or (is_brawling and bool(_UNARMED.search(name))),
            is_general,
            is_brawling == bool(_NATURAL.search(name)),
            character.scores.get(skill.primary_id, 0),
            "finesse" not in skill_name,
        )

    return max((each for each in skills if each.is_attack and not each.retired), key=fit, default=None)
