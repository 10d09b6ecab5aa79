"""What one line of a file does to a skill or character."""

from dataclasses import dataclass
from typing import Any

from ..models import Character, Skill
from . import cells
from .columns import WEAPONS, Column, skill_columns
from .lines import Line
from .problems import BadFile


@dataclass(frozen=True)
class Change:
    row: Skill | Character
    is_new: bool
    # Such as "Climb 2 → 3".
    details: list[str]


def meant(line: Line, namesakes: list[Any]) -> Any:
    """Find the row that a line is about.

    Where a file doesn't say, a name that a player's character shares with an NPC means the player's.
    """
    kinds = [getattr(row, "is_npc", False) for row in namesakes]
    wanted = line.fields.get("is_npc", all(kinds))
    if kinds.count(wanted) > 1:
        raise BadFile(f"{line.place}: the campaign has several with this name. Rename them there first.")
    return namesakes[kinds.index(wanted)] if wanted in kinds else None


def update(row: Skill | Character, line: Line) -> list[str]:
    details = []
    for column, value in _plain(line).items():
        if (old := column.get(row)) != value:
            details.append(f"{column.heading} {_shown(old)} → {_shown(value)}")
            column.put(row, value)
    # A file with no Secondary can make a skill's secondary attribute its primary one.
    if isinstance(row, Skill) and "secondary" not in line.fields and row.secondary_id == row.primary_id:
        details.append(f"Secondary {row.primary} → none")
        row.secondary = None
    return details


def fill(row: Skill | Character, line: Line) -> list[str]:
    for column, value in _plain(line).items():
        column.put(row, value)
    columns = list(_plain(line))
    if isinstance(row, Skill):
        columns = [column for column in skill_columns(row.campaign)[1:] if column.is_own]
        row.use = line.fields.get("use", _likely_use(row))
    return [_stated(column, value) for column in columns if (value := column.get(row))]


def _plain(line: Line) -> dict[Column, Any]:
    """Return the values that are the row's own fields."""
    return {column: value for column, value in line.values.items() if column is not WEAPONS}


def _likely_use(skill: Skill) -> str:
    if cells.key(skill.name) == "brawling":
        return Skill.Use.BRAWLING
    return Skill.Use.ATTACK if skill.group else ""


def _stated(column: Column, value: object) -> str:
    return column.heading if value is True else f"{column.heading} {value}"


def _shown(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "none" if value in (None, "") else str(value)
