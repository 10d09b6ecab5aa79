"""Tells which attribute a file or a formula means by a name such as "Dex"."""

from collections.abc import Sequence
from difflib import get_close_matches

from campaigns.models import Attribute

from . import typed_text

USUAL = {
    "str": "Strength",
    "agi": "Agility",
    "dex": "Dexterity",
    "con": "Constitution",
    "int": "Intelligence",
    "wis": "Wisdom",
    "cha": "Charisma",
}


def spelt_out(name: str) -> str:
    return USUAL.get(typed_text.word(name), name)


def named(name: str, attributes: Sequence[Attribute]) -> Attribute | None:
    return next((each for each in attributes if typed_text.word(each.name) == typed_text.word(name)), None)


def meant(name: str, attributes: Sequence[Attribute]) -> Attribute | None:
    """Find an attribute by its name, its abbreviation, or its original name in the rules."""
    if exact := named(name, attributes):
        return exact
    full = typed_text.word(spelt_out(name))
    for matches in (
        [each for each in attributes if typed_text.word(spelt_out(each.name)) == full],
        [each for each in attributes if full and each.role == full],
        [each for each in attributes if len(full) in (3, 4) and typed_text.word(each.name).startswith(full)],
    ):
        if len(matches) == 1:
            return matches[0]
    return None


def resembles_any(name: str, attributes: Sequence[Attribute]) -> bool:
    """Say whether `name` looks like a misspelt attribute, or contains one, as "Str/Dex" does."""
    word, words = typed_text.word(name), [typed_text.word(each.name) for each in attributes]
    parts = "".join(char if char.isalpha() else " " for char in word).split()
    return (
        bool(get_close_matches(word, words, cutoff=0.75))
        or any(each.startswith(word) for each in words)
        or any(meant(part, attributes) for part in parts)
    )
