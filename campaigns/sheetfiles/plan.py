"""What an import would do to a campaign, worked out without saving anything."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from .. import limits
from ..catalog import Catalog
from ..models import Attribute, Campaign, Character, Skill
from ..models.base import DESCRIPTION_LENGTH
from ..names import match
from ..services.skills import why_skills_stay
from . import cells
from .columns import DESCRIPTION, Column, character_columns, skill_columns
from .lines import Line, read_lines
from .problems import BadFile, quoted
from .tables import Table


@dataclass(frozen=True)
class Change:
    row: Skill | Character
    is_new: bool
    # Such as "Climb 2 → 3".
    details: list[str]


@dataclass
class Section:
    kind: str
    changes: list[Change] = field(default_factory=list)
    unchanged: int = 0

    @property
    def summary(self) -> str:
        new = sum(change.is_new for change in self.changes)
        return f"{new} new, {len(self.changes) - new} changed, {self.unchanged} unchanged"


class Plan:
    """Rows are matched by name. A column that the file lacks is left as it is, and nothing is deleted."""

    def __init__(self, campaign: Campaign, tables: Iterable[Table]) -> None:
        self.campaign = campaign
        self.sections: list[Section] = []
        self.notes: list[str] = []
        self.new_attributes: list[Attribute] = []
        # Not the shared catalog's rows, since a plan changes them.
        self._attributes = list(campaign.attributes.all())
        self._skills = list(campaign.skills.select_related("primary", "secondary"))
        for table in tables:
            (self._plan_skills if table.kind == "skills" else self._plan_characters)(table)

    @property
    def changes(self) -> list[Change]:
        return [change for section in self.sections for change in section.changes]

    @property
    def fingerprint(self) -> str:
        """Return a digest that differs if the preview would."""
        shown = [(change.row.name, change.is_new, change.details) for change in self.changes]
        return hashlib.sha256(repr((shown, self.notes)).encode()).hexdigest()

    def _plan_skills(self, table: Table) -> None:
        lines, unknown = read_lines(table, skill_columns(self.campaign))
        groups = {cells.key(skill.group): skill.group for skill in self._skills}
        for line in lines:
            for column, value in line.values.items():
                if column.field in ("primary", "secondary"):
                    line.values[column] = self._attribute(value, line) if value else None
                elif column.field == "group":
                    line.values[column] = groups.setdefault(cells.key(value), value)
        self._add_section("skills", Skill, self._skills, lines, limits.MAX_SKILLS)
        self._check_skills(lines)
        if self.new_attributes:
            names = _listed(attribute.name for attribute in self.new_attributes)
            self.notes.append(f"New attributes, at 0 for every character: {names}. Check their spelling.")
        if cut := sum(isinstance(line.values.get(DESCRIPTION), cells.Shortened) for line in lines):
            self.notes.append(f"Descriptions cut short to fit {DESCRIPTION_LENGTH} characters: {cut}.")
        if unknown:
            self.notes.append(
                f"Columns left out, as this campaign's skills have no such thing: {_listed(unknown)}."
            )

    def _attribute(self, name: str, line: Line) -> Attribute:
        for attribute in self._attributes:
            if cells.word(attribute.name) == cells.word(name):
                return attribute
        if match(name, (skill.name for skill in self._skills)):
            raise BadFile(f"{line.place}: {quoted(name)} is a skill, so it can't be this one's attribute.")
        _check_room(len(self._attributes) + 1, limits.MAX_ATTRIBUTES, "attributes")
        position = max((attribute.position + 1 for attribute in self._attributes), default=0)
        attribute = Attribute(campaign=self.campaign, name=name, position=position)
        self._attributes.append(attribute)
        self.new_attributes.append(attribute)
        return attribute

    def _check_skills(self, lines: list[Line]) -> None:
        attributes = {cells.key(row.name) for row in self._attributes}
        doubled = {cells.key(row.name) for row in self._skills if row.primary_id == row.secondary_id}
        problems = [
            f"{line.place}: {quoted(line.name)} {problem}."
            for line in lines
            for names, problem in (
                (attributes, "is the name of an attribute. Give the skill another"),
                (doubled, "has the same attribute as Primary and Secondary"),
            )
            if cells.key(line.name) in names
        ]
        if reason := why_skills_stay(self.campaign, self.campaign.skills.all(), self._skills):
            problems.append(reason)
        if problems:
            raise BadFile(*problems)

    def _plan_characters(self, table: Table) -> None:
        catalog = Catalog({row.pk: row for row in self._attributes}, {row.pk: row for row in self._skills})
        lines, unknown = read_lines(table, character_columns(self.campaign, catalog))
        characters = list(self.campaign.characters.filter(is_copy=False))
        self._add_section("characters", Character, characters, lines, limits.MAX_CHARACTERS)
        if "is_npc" not in lines[0].fields and any(change.is_new for change in self.sections[-1].changes):
            self.notes.append(
                "New characters join the party, where every player sees them. "
                "To keep them secret, add a column NPC that says yes."
            )
        if unknown:
            self.notes.append(
                f"Columns left out, as this campaign's sheets have no such thing: {_listed(unknown)}. "
                "To keep an attribute or skill, add it or import your skills, then import this file again."
            )

    def _add_section(self, kind: str, model: Any, rows: list[Any], lines: list[Line], limit: int) -> None:
        section = Section(kind)
        by_name: dict[str, list[Any]] = {}
        for row in rows:
            by_name.setdefault(cells.key(row.name), []).append(row)
        for line in lines:
            if (row := _meant(line, by_name.get(cells.key(line.name), []))) is None:
                rows.append(row := model(campaign=self.campaign, name=line.name))
                _check_room(len(rows), limit, kind)
                section.changes.append(Change(row, True, _fill(row, line)))
            elif details := _update(row, line):
                section.changes.append(Change(row, False, details))
            else:
                section.unchanged += 1
        self.sections.append(section)


def _meant(line: Line, namesakes: list[Any]) -> Any:
    """Where a file doesn't say, a name that a player's character shares with an NPC means the player's."""
    kinds = [getattr(row, "is_npc", False) for row in namesakes]
    wanted = line.fields.get("is_npc", all(kinds))
    if kinds.count(wanted) > 1:
        raise BadFile(f"{line.place}: the campaign has several with this name. Rename them there first.")
    return namesakes[kinds.index(wanted)] if wanted in kinds else None


def _update(row: Skill | Character, line: Line) -> list[str]:
    details = []
    for column, value in line.values.items():
        if (old := column.get(row)) != value:
            details.append(f"{column.heading} {_shown(old)} → {_shown(value)}")
            column.put(row, value)
    return details


def _fill(row: Skill | Character, line: Line) -> list[str]:
    for column, value in line.values.items():
        column.put(row, value)
    columns = list(line.values)
    if isinstance(row, Skill):
        columns = skill_columns(row.campaign)[1:]
        row.use = line.fields.get("use", _likely_use(row))
    return [_stated(column, value) for column in columns if (value := column.get(row))]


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


def _listed(names: Iterable[str]) -> str:
    return ", ".join(map(quoted, names))


def _check_room(count: int, limit: int, kind: str) -> None:
    if count > limit:
        raise BadFile(f"A campaign holds at most {limit:,} {kind}, and this file would take it past that.")
