"""What a row of a file changes, in words, and how a row is applied to a skill."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any

from campaigns.models import Character, Skill
from campaigns.support.problems import BadFile

from . import cells
from .columns import NPC, RETIRED, Column, skill_columns
from .parsing import ParsedRow

_WEAPON_GROUP = re.compile(
    r"\b(weapon|melee|ranged|sword|blade|knives|axe|bow|crossbow|spear|polearm|club|firearm|gun)s?\b",
    re.IGNORECASE,
)


# The labels of a preview's lines, in order. The line without a label has a sheet's other values.
_LABELS = ("", "Attributes", "Saves", "Skills", "Weapons", "Notes", "Description")


@dataclass
class Change:
    row: Skill | Character
    is_new: bool
    # A phrase for each changed value, such as "Climb 2 → 3", by the label of its line.
    lines: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    # A phrase for each thing in the row that the import leaves out.
    not_taken: list[str] = field(default_factory=list)

    def add(self, label: str, name: str, old: object, new: object) -> None:
        self.lines[label].append(f"{name} {new}" if self.is_new else f"{name} {old} → {new}")

    @property
    def changes_something(self) -> bool:
        return self.is_new or bool(self.lines)

    @property
    def labelled(self) -> list[tuple[str, list[str]]]:
        return [(label, self.lines[label]) for label in _LABELS if label in self.lines]

    @property
    def details(self) -> list[str]:
        """List the phrases for a single line of text."""
        return [
            f"{label} {phrase}" if label in ("Notes", "Description") else phrase
            for label, phrases in self.labelled
            for phrase in phrases
        ]


def meant(parsed: ParsedRow, namesakes: list[Any]) -> Any:
    """Find the skill or character that a row refers to. Only a row marked as an NPC matches an NPC."""
    rows = [row for row in namesakes if getattr(row, "is_npc", False) == parsed.values.get(NPC, False)]
    rows = [row for row in rows if row.retired == parsed.values.get(RETIRED, False)] or rows
    if len(rows) > 1:
        raise BadFile(f"{parsed.place}: the campaign has several with this name. Rename them there first.")
    return rows[0] if rows else None


def describe(change: Change, column: Column, old: object, new: object) -> None:
    if change.is_new and new is True:
        change.lines[""].append(column.heading)
    else:
        change.add("", column.heading, _shown(column, old), _shown(column, new))


def update_skill(skill: Skill, parsed: ParsedRow, change: Change) -> None:
    for column, value in parsed.values.items():
        if (old := column.get(skill)) != value:
            describe(change, column, old, value)
            column.put(skill, value)
    # A file without a Secondary column can make a skill's secondary attribute its primary one.
    if "secondary" not in parsed.fields and skill.secondary_id == skill.primary_id:
        change.add("", "Secondary", str(skill.primary), "none")
        skill.secondary = None


def fill_skill(skill: Skill, parsed: ParsedRow, change: Change, skills: list[Skill]) -> None:
    for column, value in parsed.values.items():
        column.put(skill, value)
    skill.use = parsed.fields.get("use", _likely_use(skill, skills))
    for column in skill_columns(skill.campaign)[1:]:
        if column.is_own and (value := column.get(skill)):
            describe(change, column, None, value)


def _likely_use(skill: Skill, skills: list[Skill]) -> str:
    """Guess that a skill is an attack if the rest of its group are, or if the group is named for weapons."""
    if cells.key(skill.name) == "brawling":
        return Skill.Use.BRAWLING
    others = [each for each in skills if skill.group and each.group == skill.group and each is not skill]
    is_attack = all(each.is_attack for each in others) if others else _WEAPON_GROUP.search(skill.group)
    return Skill.Use.ATTACK if is_attack else ""


def _shown(column: Column, value: object) -> str:
    if column.write:
        return column.write(value) or "none"
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "none" if value in (None, "") else str(value)
