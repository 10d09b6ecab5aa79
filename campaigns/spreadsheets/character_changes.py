"""Applies one row of a file to a character, and describes what was read."""

from functools import cached_property

from campaigns.models import Character, Skill
from campaigns.sheets.totals import TOTAL_RANGE, set_total, total_of

from . import cells, changes, fitting
from .changes import Change
from .columns import ATTACKS_A_TURN
from .existing import Existing
from .numbers import UNTRAINED, Level, Score, Total
from .parsing import ParsedRow
from .weapon_changes import WeaponChanges

_EXCERPT = 60


class CharacterChanges:
    def __init__(self, existing: Existing) -> None:
        self._existing = existing
        self.weapons = WeaponChanges(existing)
        # The skills and saves with a printed total that the campaign has no skill for.
        self.lacking: set[str] = set()

    def apply(self, character: Character, parsed: ParsedRow, change: Change, replace_notes: bool) -> None:
        """Set the attributes, then the skills and then the weapons: each total rests on those before it."""
        before = Character(
            scores=dict(character.scores), levels=dict(character.levels), offsets=dict(character.offsets)
        )
        change.not_taken += parsed.long.not_taken
        _set_numbers(character, parsed, change)
        for column, value in parsed.values.items():
            if isinstance(value, Level):
                value.put(character, column.item)
            elif isinstance(value, Total) and value.printed is None:
                UNTRAINED.put(character, column.item)
            elif isinstance(value, Total) and value.printed is not None:
                set_total(character, self._by_id[column.item], value.printed)
        printed = self._set_totals(character, parsed, change)
        self.weapons.apply(character, before, parsed, change)
        self._describe_skills(character, before, parsed, printed, change)
        if has_other_notes(character, parsed) and not replace_notes:
            change.not_taken.append("the file’s notes, as the character has other notes")
        else:
            _set_prose(character, parsed, change)

    def _set_totals(self, character: Character, parsed: ParsedRow, change: Change) -> set[str]:
        """Set the totals in the cells of saves and skills, and return the ids of their skills."""
        totals = [(f"{name} save", total, self._save(name)) for name, total in parsed.long.saves.items()]
        totals += [(name, total, self._skill(name)) for name, total in parsed.long.skills.items()]
        taken = set()
        for written, total, skill in totals:
            name = cells.readable(written)
            if skill is None:
                self.lacking.add(name)
                change.not_taken.append(f"{name} {total:+}, which is no skill of the campaign")
            elif not TOTAL_RANGE[0] <= total <= TOTAL_RANGE[1]:
                change.not_taken.append(f"{name} {total:+}, which is more than a sheet holds")
            else:
                set_total(character, skill, total)
                taken.add(skill.pk)
        return taken

    def _describe_skills(
        self, character: Character, before: Character, parsed: ParsedRow, printed: set[str], change: Change
    ) -> None:
        """Describe the changed skills: as levels where the file gives levels, and otherwise as totals."""
        stated = {column.item: value for column, value in parsed.values.items() if column.field == "levels"}
        for pk, skill in self._by_id.items():
            if pk not in character.levels and pk not in before.levels:
                continue
            label = "Saves" if skill.is_save else "Skills"
            old_level, new_level = Level.of(before, pk), Level.of(character, pk)
            if stated.get(pk) == new_level:
                if old_level != new_level:
                    change.add(label, skill.name, old_level, new_level)
                continue
            # A level that only follows its attribute, to keep a total, needs no word of its own.
            old, new = total_of(before, skill), total_of(character, skill)
            if old != new and (old_level != new_level or pk in printed or pk in stated):
                change.add(label, skill.name, _signed(old), _signed(new))

    def _save(self, name: str) -> Skill | None:
        subject = fitting.save_subject(name, self._existing)
        return subject if isinstance(subject, Skill) else None

    def _skill(self, name: str) -> Skill | None:
        return self._by_name.get(cells.word(name))

    @cached_property
    def _by_id(self) -> dict[str, Skill]:
        return {skill.pk: skill for skill in sorted(self._existing.skills, key=lambda skill: skill.name)}

    @cached_property
    def _by_name(self) -> dict[str, Skill]:
        return {cells.word(skill.name): skill for skill in self._existing.skills if not skill.retired}


def _set_numbers(character: Character, parsed: ParsedRow, change: Change) -> None:
    for column, read in parsed.values.items():
        if column.field == "levels":
            continue
        old, value = column.get(character), read.modifier if isinstance(read, Score) else read
        column.put(character, value)
        # A new character's line has the values that say something, and an older one's those that change.
        is_worth_saying = old != value or (
            change.is_new
            and (isinstance(read, Score) or (column.field == ATTACKS_A_TURN.field and parsed.long.weapons))
        )
        if not is_worth_saying:
            continue
        if column.field == "scores":
            score = f" ({read.printed})" if isinstance(read, Score) else ""
            change.add("Attributes", column.heading, f"{old:+}", f"{value:+}{score}")
        else:
            changes.describe(change, column, old, value)


def has_other_notes(character: Character, parsed: ParsedRow) -> bool:
    """Say whether a row's notes would replace notes that a player may have written."""
    old, new = character.notes.strip(), parsed.long.prose
    return not character.is_npc and bool(old and new) and old != new


def _set_prose(character: Character, parsed: ParsedRow, change: Change) -> None:
    name, text = character.prose_field, parsed.long.prose
    old = getattr(character, name)
    if not text or text == old.strip() or (old and parsed.long.is_prose_a_default):
        return
    setattr(character, name, text)
    said = f"“{cells.readable(text[:_EXCERPT])}{'…' * (len(text) > _EXCERPT)}”"
    if len(text) > _EXCERPT:
        said += f" ({len(text):,} characters)"
    if old:
        said += f", in place of the {len(old):,} characters there now"
    change.lines[name.capitalize()].append(said)


def _signed(total: int | None) -> str:
    return "untrained" if total is None else f"{total:+}"
