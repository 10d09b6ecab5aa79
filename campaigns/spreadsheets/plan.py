"""What an import would do to a campaign, worked out without saving anything."""

import hashlib
from collections import defaultdict
from dataclasses import dataclass, field, replace
from typing import Any

from campaigns.models import Attribute, Campaign, Character, Skill
from campaigns.models.base import DESCRIPTION_LENGTH
from campaigns.skills.services import why_skills_stay
from campaigns.support import attribute_names, limits
from campaigns.support.names import match
from campaigns.support.problems import BadFile, listed, quoted

from . import cells, changes
from .changes import Change
from .character_changes import CharacterChanges, has_other_notes
from .choices import NEW, NPCS, PARTY, SKILLS, Choices, Question
from .columns import NPC, RETIRED, SKILL_DESCRIPTION
from .existing import Existing, unplayed
from .long_cells import LongCells
from .opening import Spreadsheet
from .parsing import ParsedRow
from .reading import Reading
from .review import Review


@dataclass
class Section:
    kind: str
    # The rows that change something, or that have something which is not taken.
    shown: list[Change] = field(default_factory=list)
    unchanged: int = 0

    @property
    def changes(self) -> list[Change]:
        return [change for change in self.shown if change.changes_something]

    @property
    def noun(self) -> str:
        return "NPCs" if self.kind == NPCS else self.kind

    @property
    def summary(self) -> str:
        new = sum(change.is_new for change in self.changes)
        return f"{new} new, {len(self.changes) - new} changed, {self.unchanged} unchanged"

    @property
    def joins_party(self) -> bool:
        return self.kind == PARTY and any(
            each.is_new and isinstance(each.row, Character) and not each.row.is_npc for each in self.changes
        )


class ImportPlan(Review):
    """The changes that a file would make, with its problems, questions and notes.

    Rows are matched by name. A value whose column the file lacks stays as it is, and nothing is deleted.
    """

    def __init__(self, campaign: Campaign, file: Spreadsheet, choices: list[Choices]) -> None:
        existing = Existing.of(campaign)
        self.campaign = campaign
        self.sections: list[Section] = []
        self.new_attributes: list[Attribute] = []
        self._characters = CharacterChanges(existing)
        self.weapon_changes = self._characters.weapons
        # `movable` lists the party members that each sheet could turn into NPCs, and `moved` those that it
        # does.
        self.movable: dict[Reading, list[Character]] = {}
        self.moved: list[Character] = []
        # For each sheet without a Retired column, the retired skills or characters that it names.
        self.retired: dict[Reading, list[str]] = defaultdict(list)
        # For each sheet, the party members who already have notes that differ from the sheet's.
        self.with_notes: dict[Reading, list[str]] = defaultdict(list)
        self._places: dict[str, str] = {}
        super().__init__(existing, file, choices)
        if self.new_attributes:
            names = listed(attribute.name for attribute in self.new_attributes)
            self.notes.append(f"New attributes, at 0 for every character: {names}. Check their spelling.")
        if lacking := sorted(self._characters.lacking):
            self.notes.append(
                f"The campaign has no skill for these, so they are left out: {listed(lacking)}."
            )
        if skills := sorted(self.weapon_changes.unknown_skills):
            self.notes.append(
                f"Weapons need a skill, and the campaign lacks these: {listed(skills)}. "
                "Add the skills, and then import this file again."
            )

    @property
    def changes(self) -> list[Change]:
        return [change for section in self.sections for change in section.changes]

    @property
    def fingerprint(self) -> str:
        """Return a hash of the preview, to check that what is saved is what the GM saw."""
        shown = [(change.row.name, change.is_new or change.row.pk, change.details) for change in self.changes]
        return hashlib.sha256(repr((shown, self.notes)).encode()).hexdigest()

    def is_allowed_by_play(self) -> bool:
        """Repeat the checks whose result a roll or a challenge may have changed since the plan was made."""
        return unplayed(self.moved) == self.moved and not self._why_skills_stay()

    def _why_skills_stay(self) -> str:
        before = self.campaign.skills.only("campaign", "retired")
        return why_skills_stay(self.campaign, before, self.existing.skills)

    def take(self, reading: Reading) -> None:
        if reading.kind == SKILLS:
            _check_room(max(len(reading.ticked), len(self.existing.skills)), limits.MAX_SKILLS, "skills")
            self._plan_skills(reading)
        else:
            _check_room(
                max(len(reading.ticked), len(self.existing.characters)), limits.MAX_CHARACTERS, "characters"
            )
            self._plan_characters(reading)

    def _plan_skills(self, reading: Reading) -> None:
        parsed_rows = self.read(reading)
        groups = {cells.key(skill.group): skill.group for skill in self.existing.skills}
        for parsed in parsed_rows:
            for column, value in parsed.values.items():
                if column.field in ("primary", "secondary"):
                    parsed.values[column] = self._attribute(value, reading, parsed) if value else None
                elif column.field == "group":
                    parsed.values[column] = groups.setdefault(cells.key(value), value)
        self._add_section(reading, Skill, self.existing.skills, parsed_rows)
        _check_room(len(self.existing.skills), limits.MAX_SKILLS, "skills")
        self._check_skills(parsed_rows)
        if cut := sum(
            isinstance(parsed.values.get(SKILL_DESCRIPTION), cells.Shortened) for parsed in parsed_rows
        ):
            self.notes.append(f"Descriptions cut short to fit {DESCRIPTION_LENGTH} characters: {cut}.")

    def _attribute(self, name: str, reading: Reading, parsed: ParsedRow) -> Attribute:
        unknown = reading.unknown_attributes.get(cells.word(name))
        if unknown and unknown.answer != NEW:
            name = unknown.answer or name
        elif unknown:
            name = attribute_names.spelt_out(name)
            if not attribute_names.named(name, self.existing.attributes):
                self._add_attribute(Attribute(name=name), parsed.place)
        # Try the older attributes first, so that a new attribute can't change what an abbreviation means.
        older = [each for each in self.existing.attributes if each not in self.new_attributes]
        found = None if unknown else attribute_names.meant(name, older)
        found = found or attribute_names.meant(name, self.existing.attributes)
        assert found
        return found

    def _add_attribute(self, attribute: Attribute, place: str) -> None:
        if match(attribute.name, (skill.name for skill in self.existing.skills)):
            raise BadFile(f"{place}: {quoted(attribute.name)} is a skill, so it can't be an attribute.")
        _check_room(len(self.existing.attributes) + 1, limits.MAX_ATTRIBUTES, "attributes")
        attribute.campaign = self.campaign
        attribute.position = max((each.position + 1 for each in self.existing.attributes), default=0)
        self.existing.attributes.append(attribute)
        self.new_attributes.append(attribute)

    def _check_skills(self, parsed_rows: list[ParsedRow]) -> None:
        attributes = {cells.key(row.name) for row in self.existing.attributes}
        doubled = {cells.key(row.name) for row in self.existing.skills if row.primary_id == row.secondary_id}
        problems = [
            f"{parsed.place}: {quoted(parsed.name)} {problem}."
            for parsed in parsed_rows
            for names, problem in (
                (attributes, "is the name of an attribute. Give the skill another"),
                (doubled, "has the same attribute as Primary and Secondary"),
            )
            if cells.key(parsed.name) in names
        ]
        if reason := self._why_skills_stay():
            problems.append(reason)
        if problems:
            raise BadFile(*problems)

    def _plan_characters(self, reading: Reading) -> None:
        parsed_rows = self.read(reading)
        for attribute in reading.new_attributes.values():
            self._add_attribute(attribute, reading.sheet.place(reading.table.header_row))
        self._move_to_npcs(reading, parsed_rows)
        self._add_section(reading, Character, self.existing.characters, parsed_rows)
        _check_room(len(self.existing.characters), limits.MAX_CHARACTERS, "characters")
        may_be_printed = (reading.has_scores or reading.kind == NPCS) and not reading.total_like
        if may_be_printed and any(reading.table.glance(at) for at in reading.indexes_of("levels")):
            self.notes.append("A skill's column is read as its level, to which a roll adds the attribute.")
        if reading.assumes_levels:
            self.notes.append(
                "Skills are read as levels, to which a roll adds the attribute, unless you add --totals."
            )
        if self.sections[-1].joins_party and reading.index_of(NPC.field) is None:
            self.notes.append("New characters join the party, where every player sees them.")
            npcs = {cells.key(each.name) for each in self.existing.characters if each.is_npc}
            newcomers = [each.row.name for each in self.sections[-1].changes if each.is_new]
            if names := [name for name in newcomers if cells.key(name) in npcs]:
                self.notes.append(f"These join the party, beside an NPC of their name: {listed(names)}.")

    def _move_to_npcs(self, reading: Reading, parsed_rows: list[ParsedRow]) -> None:
        """Turn party members into NPCs, for a GM who first imported a bestiary into the party by mistake."""
        names = {cells.key(parsed.name) for parsed in parsed_rows if parsed.values.get(NPC)}
        names -= {cells.key(parsed.name) for parsed in parsed_rows if not parsed.values.get(NPC)}
        names -= {cells.key(each.name) for each in self.existing.characters if each.is_npc}
        namesakes = [each for each in self.existing.characters if cells.key(each.name) in names]
        movable = self.movable[reading] = unplayed(namesakes)
        if movable and reading.choices.move is None and reading.kind == NPCS:
            text = (
                f"Were these, who are in the party, meant as NPCs: {listed(each.name for each in movable)}?"
            )
            self.questions.append(Question("move", reading.sheet.about(text)))
        moved = movable if reading.choices.move else []
        for character in moved:
            character.is_npc = True
        self.moved += moved
        if staying := [each.name for each in namesakes if each not in moved]:
            self.notes.append(f"These stay in the party, beside an NPC of their name: {listed(staying)}.")

    def _add_section(
        self, reading: Reading, model: Any, rows: list[Any], parsed_rows: list[ParsedRow]
    ) -> None:
        section, by_name, moved = Section(reading.kind or PARTY), defaultdict(list), set(self.moved)
        for row in rows:
            by_name[cells.key(row.name)].append(row)
        for parsed in parsed_rows:
            row = changes.meant(parsed, by_name[cells.key(parsed.name)])
            if is_new := row is None:
                rows.append(row := model(campaign=self.campaign, name=parsed.name))
            if (other := self._places.setdefault(row.pk, parsed.place)) != parsed.place:
                raise BadFile(
                    f"{parsed.place}: {quoted(parsed.name)} is there twice. The other is at {other}."
                )
            if row.retired and RETIRED not in parsed.values:
                self.retired[reading].append(row.name)
                if reading.choices.bring_back:
                    parsed.values[RETIRED] = False
                else:
                    parsed = replace(parsed, values={}, long=LongCells())
            change = Change(row, is_new)
            if row in moved:
                change.lines[""].append("Party → NPC")
            if isinstance(row, Character):
                if has_other_notes(row, parsed):
                    self.with_notes[reading].append(row.name)
                self._characters.apply(row, parsed, change, reading.choices.replace_notes)
            elif is_new:
                changes.fill_skill(row, parsed, change, self.existing.skills)
            else:
                changes.update_skill(row, parsed, change)
            section.unchanged += not change.changes_something
            if change.changes_something or change.not_taken:
                section.shown.append(change)
        self.sections.append(section)
        if (names := self.retired.get(reading)) and reading.choices.bring_back is None:
            text = f"Should these, which are retired, come back: {listed(names)}?"
            self.questions.append(Question("retired", reading.sheet.about(text)))
        elif names and not reading.choices.bring_back:
            self.notes.append(f"These stay retired, and unchanged: {listed(names)}.")


def _check_room(count: int, limit: int, noun: str) -> None:
    if count > limit:
        raise BadFile(
            f"A campaign holds at most {limit:,} {noun}, and these rows would take it past that. Bring fewer."
        )
