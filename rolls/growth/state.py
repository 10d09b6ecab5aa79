"""What a grant, or the spending of one, does to a sheet."""

from typing import Annotated

import msgspec

from campaigns.models import Character
from campaigns.support.limits import LEVEL_RANGE, MAX_GRANTED, SCORE_RANGE
from rolls.models import Entry

_Change = Annotated[int, msgspec.Meta(ge=-MAX_GRANTED, le=MAX_GRANTED)]


class Gain(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """One entry's change to one character."""

    # What is added to each of `Character.GRANT_FIELDS`.
    levels_granted: _Change = 0
    points_granted: _Change = 0
    levels_unspent: _Change = 0
    points_unspent: _Change = 0
    # The ids of the skills and attributes that rise by 1.
    skills: tuple[str, ...] = ()
    attributes: tuple[str, ...] = ()


class GrowthRecord(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """What an entry stores in `Entry.move`, so that it can be taken back."""

    # By character id.
    gains: dict[str, Gain]


def gains_of(entry: Entry) -> dict[str, Gain]:
    return msgspec.convert(entry.move, GrowthRecord).gains


def can_raise_skill(character: Character, skill_id: str) -> bool:
    return character.levels.get(skill_id, 0) < LEVEL_RANGE[1]


def can_raise_attribute(character: Character, attribute_id: str) -> bool:
    return character.scores.get(attribute_id, 0) < SCORE_RANGE[1]
