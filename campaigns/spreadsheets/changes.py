"""Applies one row of a file to a skill or character, and describes the changes."""

import re
from dataclasses import dataclass
from typing import Any

from campaigns.models import Character, Skill
from campaigns.support.problems import BadFile

from . import cells
from .columns import NPC, RETIRED, WEAPONS, Column, skill_columns
from .parsing import ParsedRow

_WEAPON_GROUP = re.compile(
    r"\b(weapon|melee|ranged|sword|blade|knives|axe|bow|crossbow|spear|polearm|club|firearm|gun)s?\b",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Change:
    row: Skill | Character
    is_new: bool
    # A phrase for each changed value, such as "Climb 2 → 3".
    details: list[str]


def meant(parsed: ParsedRow, namesakes: list[Any]) -> Any:
    """Find the skill or character that a row refers to. Only a row marked as an NPC matches an NPC."""
    rows = [row for row in namesakes if getattr(row, "is_npc", False) == parsed.values.get(NPC, False)]
    rows = [row for row in rows if row.retired == parsed.values.get(RETIRED, False)] or rows
    if len(rows) > 1:
        raise BadFile(f"{parsed.place}: the campaign has several with this name. Rename them there first.")
    return rows[0] if rows else None


def update(row: Skill | Character, parsed: ParsedRow) -> list[str]:
    details = []
    for column, value in _plain(parsed).items():
        if (old := column.get(row)) != value:
            details.append(f"{column.heading} {_shown(column, old)} → {_shown(column, value)}")
            column.put(row, value)
    # A file without a Secondary column can make a skill's secondary attribute its primary one.
    if isinstance(row, Skill) and "secondary" not in parsed.fields and row.secondary_id == row.primary_id:
        details.append(f"Secondary {row.primary} → none")
        row.secondary = None
    return details


def fill(row: Skill | Character, parsed: ParsedRow, skills: list[Skill]) -> list[str]:
    for column, value in _plain(parsed).items():
        column.put(row, value)
    columns = list(_plain(parsed))
    if isinstance(row, Skill):
        columns = [column for column in skill_columns(row.campaign)[1:] if column.is_own]
        row.use = parsed.fields.get("use", _likely_use(row, skills))
    return [
        _stated(column, value)
        for column in columns
        if (value := column.get(row)) and not column.is_unset(value)
    ]


def _plain(parsed: ParsedRow) -> dict[Column, Any]:
    """Return the row's values except its weapons, which are stored in a table of their own."""
    return {column: value for column, value in parsed.values.items() if column is not WEAPONS}


def _likely_use(skill: Skill, skills: list[Skill]) -> str:
    """Guess that a skill is an attack if the rest of its group are, or if the group is named for weapons."""
    if cells.key(skill.name) == "brawling":
        return Skill.Use.BRAWLING
    others = [each for each in skills if skill.group and each.group == skill.group and each is not skill]
    is_attack = all(each.is_attack for each in others) if others else _WEAPON_GROUP.search(skill.group)
    return Skill.Use.ATTACK if is_attack else ""


def _stated(column: Column, value: object) -> str:
    return column.heading if value is True else f"{column.heading} {_shown(column, value)}"


def _shown(column: Column, value: object) -> str:
    if column.write:
        return column.write(value) or "none"
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "none" if value in (None, "") else str(value)
