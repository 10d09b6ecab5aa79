"""The columns of both kinds of file, shared by import and export."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from .. import limits
from ..catalog import Catalog
from ..models import Attribute, Campaign, Character, Skill
from . import cells


@dataclass(frozen=True, eq=False)
class Column:
    heading: str
    # The model's field. A character's `scores` and `levels` have a column for each `item`.
    field: str
    read: Callable[[str], Any]
    item: str = ""
    aliases: tuple[str, ...] = ()
    # What a ruleset must have for the column to apply.
    needs: str = ""

    @property
    def spellings(self) -> set[str]:
        return {cells.word(self.heading), *self.aliases}

    def get(self, row: Skill | Character) -> Any:
        value = getattr(row, self.field)
        return value.get(self.item, 0) if self.item else value

    def put(self, row: Skill | Character, value: Any) -> None:
        if not self.item:
            setattr(row, self.field, value)
        elif value:
            getattr(row, self.field)[self.item] = value
        else:
            getattr(row, self.field).pop(self.item, None)


DESCRIPTION = Column("Description", "description", cells.description)
SKILL_COLUMNS = (
    Column("Skill", "name", cells.name, aliases=("name", "skills", "skill name")),
    Column("Primary", "primary", cells.name, aliases=("primary attribute",)),
    Column(
        "Secondary", "secondary", cells.optional_name, aliases=("secondary attribute",), needs="secondary"
    ),
    Column("Needs training", "needs_training", cells.flag),
    Column("Planning helps", "planning_helps", cells.flag, needs="planning"),
    Column("Group", "group", cells.optional_name, needs="groups"),
    Column("Use", "use", cells.use),
    Column("Retired", "retired", cells.flag),
    DESCRIPTION,
)

NAME = Column("Name", "name", cells.name, aliases=("character", "character name"))
HERO_POINTS = Column(
    "Hero points", "hero_points", partial(cells.number, within=limits.HERO_POINT_RANGE), needs="hero_points"
)
FLAGS = (Column("NPC", "is_npc", cells.flag), Column("Retired", "retired", cells.flag))
CHARACTER_COLUMNS = (NAME, HERO_POINTS, *FLAGS)
FIGHT_COLUMNS = tuple(
    Column(
        field.title(), field, partial(cells.noted_number, within=limits.FIGHT_RANGES[field]), aliases=aliases
    )
    for field, aliases in (("health", ()), ("defence", ("defense",)), ("armour", ("armor",)))
)

read_score = partial(cells.number, within=limits.SCORE_RANGE)
read_level = partial(cells.number, within=limits.LEVEL_RANGE)


def skill_columns(campaign: Campaign) -> list[Column]:
    return _in_ruleset(campaign, SKILL_COLUMNS)


def character_columns(campaign: Campaign, catalog: Catalog) -> list[Column]:
    """Lay out the columns of a characters file.

    An attribute or skill whose name would read as another column is headed like "Name (skill)".
    One called Health, Defence or Armour keeps that heading, and the fight's number is "Health (fight)".
    """
    taken = {"primary", "primary attribute"}.union(*(column.spellings for column in CHARACTER_COLUMNS))

    def column(row: Attribute | Skill, field: str, read: Callable[[str], int]) -> Column:
        heading = row.name
        while cells.word(heading) in taken:
            heading += f" ({row._meta.model_name})"
        taken.add(cells.word(heading))
        return Column(heading, field, read, row.pk)

    scores = [column(row, "scores", read_score) for row in catalog.attributes.values()]
    levels = [column(row, "levels", read_level) for row in catalog.skills.values()]
    fight = [
        replace(each, heading=f"{each.heading} (fight)", aliases=()) if each.spellings & taken else each
        for each in FIGHT_COLUMNS
    ]
    return _in_ruleset(campaign, [NAME, *scores, HERO_POINTS, *levels, *FLAGS, *fight])


def _in_ruleset(campaign: Campaign, columns: Iterable[Column]) -> list[Column]:
    return [column for column in columns if not column.needs or getattr(campaign.starter.has, column.needs)]
