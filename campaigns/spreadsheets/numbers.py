"""The ways in which a file gives an attribute or a skill: as it is stored, or as it is printed on paper."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from campaigns.models import Character
from campaigns.sheets.totals import TOTAL_RANGE, modifier_of
from campaigns.support.limits import LEVEL_RANGE, SCORE_RANGE

from . import cells

_OFFSET = re.compile(r"(.{1,9}?) ?\(offset (.{1,9})\)", re.IGNORECASE)
# An offset makes up the difference between a total and a level with its attribute.
_OFFSET_RANGE = (-999, 999)


@dataclass(frozen=True)
class Score:
    """An attribute as a score, such as 14."""

    printed: int

    @property
    def modifier(self) -> int:
        return modifier_of(self.printed)


class Level(NamedTuple):
    """A skill as it is stored. See `campaigns.sheets.totals` for the offset."""

    number: int = 0
    offset: int = 0

    def __str__(self) -> str:
        return f"{self.number} (offset {self.offset:+})" if self.offset else str(self.number)

    @classmethod
    def of(cls, character: Character, skill_id: str) -> "Level":
        number = character.levels.get(skill_id)
        return cls(number, character.offsets.get(skill_id, 0)) if number else UNTRAINED

    def put(self, character: Character, skill_id: str) -> None:
        character.offsets.pop(skill_id, None)
        if not self.number:
            character.levels.pop(skill_id, None)
            return
        character.levels[skill_id] = self.number
        if self.offset:
            character.offsets[skill_id] = self.offset


UNTRAINED = Level()


@dataclass(frozen=True)
class Total:
    """A skill as its total, which includes the attribute. It is None for an untrained skill."""

    printed: int | None


def read_modifier(text: str) -> int:
    return cells.noted_number(text, within=SCORE_RANGE)


def read_score(text: str) -> Score | int:
    """Read a score. A blank cell is a modifier of 0, whereas a score of 0 has a modifier of -5."""
    return 0 if cells.is_blank(text) else Score(cells.noted_number(text, within=(0, SCORE_RANGE[1])))


def read_level(text: str) -> Level:
    if found := _OFFSET.fullmatch(text):
        return Level(cells.number(found[1], within=LEVEL_RANGE), cells.number(found[2], within=_OFFSET_RANGE))
    return Level(cells.number(text, within=LEVEL_RANGE))


def read_total(text: str) -> Total:
    return Total(None if cells.is_blank(text) else cells.noted_number(text, within=TOTAL_RANGE))
