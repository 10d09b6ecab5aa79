"""Decides what a sheet and its columns mean: by the GM's choices, else by guesses, else by asking."""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property

from campaigns.models import Attribute
from campaigns.support import attribute_names
from campaigns.support.limits import MAX_ATTRIBUTES
from campaigns.support.problems import BadFile, listed, quoted

from . import cells, guessing, kinds, weapons
from .choices import LEFT_OUT, NEW, NPCS, PARTY, SKILLS, Choices, Question, Ticks, Topic
from .columns import ACTIONS, DESCRIPTION, NAME, NPC, RETIRED, SKILL_DESCRIPTION, TOTALS, WEAPONS, Column
from .existing import Existing
from .headers import guess_header, is_documented, known_header, width
from .numbers import read_modifier, read_score, read_total
from .opening import TOO_LONG, Spreadsheet
from .sheets import MAX_ROWS, Sheet
from .tables import Table

# A bestiary with more rows than this starts unticked, since the GM will want only some of them.
_LONG_BESTIARY = 100
_SIDEWAYS = (
    "The characters must run down the page, with a row for each, and here each has a column. "
    "Copy the table, and paste it transposed into a new sheet."
)


@dataclass(frozen=True)
class UnknownAttribute:
    """A name in a skills file that is none of the campaign's attributes."""

    name: str
    # A value as in `Choices.attributes`, or None until the GM answers.
    answer: str | None


class Reading:
    """The meaning of one sheet. Properties are computed on first use, and cached.

    A sheet of characters may name skills that another sheet of the file adds. Until those skills are in
    `existing`, use no property but `holds_skills`.
    """

    def __init__(
        self, file: Spreadsheet, sheet: Sheet, choices: Choices, existing: Existing, is_used: bool
    ) -> None:
        if sheet.is_stat_blocks:
            choices.kind, choices.header, choices.scores, choices.totals = NPCS, 1, True, True
        self.sheet, self.choices, self.existing = sheet, choices, existing
        self.header = choices.header if choices.header in (0, *sheet.top) else guess_header(sheet.top)
        self.table = Table(sheet, self.header or 0)
        # The attributes that the GM chose to add from columns, by `cells.word` of their names.
        self.new_attributes: dict[str, Attribute] = {}
        # The numbers of the rows with a mistake. `parse_rows` fills this in.
        self.bad_rows: set[int] = set()
        self._file_name = file.name
        self._given_kind = choices.kind or (None if is_used else LEFT_OUT)

    @cached_property
    def holds_skills(self) -> bool:
        if self._given_kind:
            return self._given_kind == SKILLS
        return self._seems_skills is True

    @cached_property
    def _seems_skills(self) -> bool | None:
        return kinds.holds_skills(self.table, self.existing)

    @cached_property
    def kind(self) -> str | None:
        """Return one of KINDS, LEFT_OUT, or None if the GM must be asked."""
        if self._given_kind or self.holds_skills:
            return self._given_kind or SKILLS
        if self._seems_skills is None:
            return None
        return kinds.party_or_npcs(self.table, self.columns, self._file_name, self.existing)

    @property
    def has_kind(self) -> bool:
        return self.kind not in (None, LEFT_OUT)

    @cached_property
    def known(self) -> list[Column]:
        """List the meanings that a column can have. While the kind is unknown, assume characters."""
        known = self.existing.columns(SKILLS if self.holds_skills else PARTY)
        if self.sheet.is_stat_blocks:
            # A stat block's Health is never the campaign's skill of that name.
            return [column for column in known if column.field != "levels"]
        if self.existing.campaign or self.holds_skills:
            return known
        return known + guessing.loose_columns(self.table, known, self.choices, self.existing)

    @cached_property
    def guessed(self) -> dict[int, Column]:
        return guessing.guess_columns(self.table, self.known, self.existing)

    @cached_property
    def chosen(self) -> dict[int, Column | None]:
        """Map each column that the GM chose a meaning for to that meaning. Invalid choices are ignored."""
        by_word = {word: column for column in self.known for word in column.spellings}
        chosen: dict[int, Column | None] = {}
        for index, key in self.choices.columns.items():
            if index >= len(self.table.headings):
                continue
            if key == NEW and self.can_add_attribute(index):
                chosen[index] = self._attribute_column(self.table.headings[index])
            elif key in by_word or key == LEFT_OUT:
                chosen[index] = by_word.get(key)
            elif not self.holds_skills and attribute_names.meant(key, self.existing.attributes):
                chosen[index] = self._attribute_column(key)
        return chosen

    @cached_property
    def columns(self) -> dict[int, Column]:
        """Map the indexes of the columns that are not left out to their meanings."""
        chosen = self.chosen
        taken = {column.target for column in chosen.values() if column and not column.is_long}
        if self.choices.kind == NPCS:
            taken.add(NPC.target)
        guessed = {index: column for index, column in self.guessed.items() if column.target not in taken}
        if self.choices.describe:
            description = next((each for each in self.known if each.field == DESCRIPTION.field), None)
            guessed |= {index: description for index in self.describable if description}
        columns = {index: column for index, column in sorted((guessed | chosen).items()) if column}
        # A second description column is left out without a question, since no number depends on the choice.
        extra = [index for index, column in columns.items() if column is SKILL_DESCRIPTION][1:]
        return {index: column for index, column in columns.items() if index not in extra}

    @cached_property
    def describable(self) -> list[int]:
        """List the columns with no meaning that could go into descriptions."""
        if self.holds_skills or self.sheet.is_stat_blocks:
            return []
        unused = set(range(len(self.table.headings))) - self.guessed.keys() - self.chosen.keys()
        return [index for index in sorted(unused) if self.table.headings[index] and self.table.glance(index)]

    def can_add_attribute(self, index: int) -> bool:
        heading = self.table.headings[index]
        return (
            not self.holds_skills
            and NAME.can_read(heading)
            and not attribute_names.meant(heading, self.existing.attributes)
        )

    def indexes_of(self, field: str) -> list[int]:
        return [index for index, column in self.columns.items() if column.field == field]

    def index_of(self, field: str) -> int | None:
        return next(iter(self.indexes_of(field)), None)

    @property
    def missing(self) -> list[Column]:
        required = [column for column in self.known if column.field in ("name", "primary")]
        return [column for column in required if self.index_of(column.field) is None]

    @property
    def ticks(self) -> Ticks:
        if self.choices.ticks:
            return self.choices.ticks
        if self.kind == NPCS and len(self.table.rows) > _LONG_BESTIARY and not self.choices.ticks_long_lists:
            return Ticks(by_default=False)
        return Ticks(by_default=True, exceptions=frozenset(self.bare_rows))

    @cached_property
    def bare_rows(self) -> list[int]:
        """Find a bestiary's subheadings and footnotes: rows with only a name, where others have values."""
        table, name_at = self.table, self.index_of("name")
        if self.kind != NPCS or name_at is None:
            return []
        if not any(
            table.sample(at) for at, each in self.columns.items() if at != name_at and not each.is_prose
        ):
            return []
        return [
            number for number, row in table.rows.items() if width(row) == 1 and table.cell(number, name_at)
        ]

    @cached_property
    def ticked(self) -> list[int]:
        return list(filter(self.ticks.__contains__, self.table.rows))

    @cached_property
    def score_like(self) -> list[int]:
        return [index for index in self._convertible if guessing.looks_like_scores(self.table, index)]

    @cached_property
    def has_scores(self) -> bool | None:
        """Say whether the attributes are scores. With a stat block's actions, those around 10 are."""
        if self.choices.scores is None and self.score_like and self.indexes_of(ACTIONS.field):
            return True
        return self.choices.scores

    @cached_property
    def is_our_download(self) -> bool:
        """Say whether the sheet has two headings that every download of characters has had."""
        return {NPC.heading, RETIRED.heading} <= set(self.table.headings)

    @cached_property
    def total_like(self) -> list[int]:
        """List the columns whose numbers could be levels and a weapon's own bonus, or printed totals."""
        campaign = self.existing.campaign
        if self.sheet.is_stat_blocks or not (campaign and getattr(campaign.starter.has, TOTALS)):
            return []
        return [
            index
            for index, column in self.columns.items()
            if (column.field == "levels" and (self.table.glance(index) or self.table.sample(index, MAX_ROWS)))
            or (column.field == WEAPONS.field and self._has_bonus_to_hit(index))
        ]

    @cached_property
    def assumes_levels(self) -> bool:
        """Say whether numbers that could be totals are read as levels, because nothing suggests paper.

        A printed sheet or a bestiary gives scores, signs its skills, or names no skill for an attack.
        """
        if not (self.choices.expects_levels and self.choices.totals is None and self.total_like):
            return False
        if self.is_our_download or self.has_scores or self.kind == NPCS:
            return False
        return not any(
            text.startswith(tuple("+-−–")) if self.columns[index].field == "levels" else " with " not in text
            for index in self.total_like
            for text in self.table.sample(index, MAX_ROWS)
        )

    @cached_property
    def has_totals(self) -> bool:
        """Say whether skills and bonuses to hit are read as printed totals."""
        if self.existing.campaign:
            return bool(self.choices.totals and self.total_like)
        return not self.is_our_download if self.choices.totals is None else self.choices.totals

    @cached_property
    def unsure_armour(self) -> int | None:
        """Find an armour column whose values are so high that it probably holds the missing defence."""
        index = self.index_of("armour")
        if index is None or index in self.chosen or self.index_of("defence") is not None:
            return None
        return index if guessing.looks_like_scores(self.table, index) else None

    @property
    def column_question(self) -> str:
        if self.missing:
            return f"Which column is {' and which is '.join(column.heading for column in self.missing)}?"
        if self.unsure_armour is not None:
            label = self.table.label(self.unsure_armour)
            return f"Is {label} Defence, the number to hit, or Armour, which is taken off damage?"
        return ""

    @property
    def readers(self) -> dict[int, Column]:
        """Return the columns of single values to parse with, which read scores and totals if need be."""
        readers = {index: column for index, column in self.columns.items() if not column.is_long}
        for index, column in readers.items():
            if self.has_scores and index in self._convertible:
                readers[index] = replace(column, read=read_score)
            elif column.field == "levels" and self.existing.campaign and self.has_totals:
                readers[index] = replace(column, read=read_total)
        return readers

    @cached_property
    def unknown_attributes(self) -> dict[str, UnknownAttribute]:
        """Find the attribute names that the campaign lacks, keyed by `cells.word`.

        The search stops at one more than a campaign can hold, and `check` then refuses the sheet.
        """
        found: dict[str, UnknownAttribute] = {}
        for index, column in self.columns.items():
            if self.existing.campaign and column.field in ("primary", "secondary"):
                for name in dict.fromkeys(self.table.cell(row, index) for row in self.ticked):
                    if len(found) <= MAX_ATTRIBUTES and self._is_unknown(name, column):
                        found.setdefault(cells.word(name), UnknownAttribute(name, self._answer(name, index)))
        return found

    def check(self) -> None:
        """Refuse what is wrong with the sheet as a whole."""
        sheet, table = self.sheet, self.table
        if sheet.problem:
            raise BadFile(sheet.problem)
        if len(table.rows) > MAX_ROWS:
            raise BadFile(sheet.about(TOO_LONG))
        if not table.rows:
            raise BadFile(f"{sheet.place(table.header_row)} is the header, and there is nothing under it.")
        if not self.holds_skills and guessing.is_sideways(table, self.index_of("name") or 0, self.existing):
            raise BadFile(sheet.about(_SIDEWAYS))
        first: dict[tuple[str, str], int] = {}
        for index, column in self.columns.items():
            if (other := first.setdefault(column.target, index)) != index and not column.is_long:
                raise BadFile(
                    f"{table.place(table.header_row or 1, index)}: columns {other + 1} and {index + 1} "
                    f"are the same, {quoted(column.heading)}. Leave one out."
                )
        if len(self.unknown_attributes) > MAX_ATTRIBUTES:
            names = listed(each.name for each in self.unknown_attributes.values())
            raise BadFile(sheet.about(f"These are too many to be the skills' attributes: {names}."))

    @property
    def questions(self) -> list[Question]:
        asked: dict[Topic, str] = {}
        if self.kind is None:
            asked["kind"] = "Are these skills, characters of the party, or NPCs?"
        if self.header is None:
            asked["header"] = "Is there a header, and in which row?"
        if self.column_question:
            asked["column"] = self.column_question
        if names := [each.name for each in self.unknown_attributes.values() if not each.answer]:
            asked["attribute"] = f"Which of the campaign's attributes are these, if any: {listed(names)}?"
        if self.score_like and self.has_scores is None:
            headings = listed(self.table.headings[index] or str(index + 1) for index in self.score_like)
            asked["scores"] = f"Are these scores, where 14 stands for +2: {headings}?"
        if (
            self.choices.totals is None
            and self.total_like
            and not (self.is_our_download or self.assumes_levels)
        ):
            headings = listed(self.table.headings[index] or str(index + 1) for index in self.total_like)
            asked["totals"] = f"Are these totals, which include the attribute, or levels: {headings}?"
        return [Question(topic, self.sheet.about(text)) for topic, text in asked.items()]

    @property
    def _convertible(self) -> list[int]:
        scores = (index for index, column in self.columns.items() if column.field == "scores")
        return [index for index in scores if not guessing.is_modifier(self.table.headings[index])]

    def _has_bonus_to_hit(self, index: int) -> bool:
        for text in self.table.texts(index, MAX_ROWS):
            for line in weapons.lines(text):
                with suppress(ValueError):
                    if any(each.total is not None for each in weapons.read(line, totals=True)):
                        return True
        return False

    def _attribute_column(self, heading: str) -> Column:
        name = attribute_names.spelt_out(heading)
        attribute = attribute_names.meant(heading, self.existing.attributes)
        if attribute is None:
            attribute = self.new_attributes.setdefault(cells.word(name), Attribute(name=name))
        return Column(attribute.name, "scores", read_modifier, attribute.pk)

    def _is_unknown(self, name: str, column: Column) -> bool:
        is_name = column.can_read(name) and column.read(name)
        return bool(is_name) and not attribute_names.meant(name, self.existing.attributes)

    def _answer(self, name: str, index: int) -> str | None:
        chosen = self.choices.attributes.get(cells.word(name))
        if chosen == NEW or (chosen and attribute_names.meant(chosen, self.existing.attributes)):
            return chosen
        # Under Tableside's own heading, a name that resembles no attribute is taken to be a new attribute.
        is_own_heading = cells.word(self.table.headings[index]) in self.columns[index].spellings
        return (
            NEW
            if is_own_heading and not attribute_names.resembles_any(name, self.existing.attributes)
            else None
        )


def read_sheets(file: Spreadsheet, choices: list[Choices], existing: Existing) -> list[Reading]:
    """Make a reading of each sheet.

    Unless the GM chooses otherwise, the sheets to import are the plain tables, or else the sheets with a
    recognised header, or else the first sheet.
    """
    headed = {
        index: Table(sheet, row)
        for index, sheet in enumerate(file.sheets)
        if (row := known_header(sheet.top))
    }
    used = (
        [index for index, table in headed.items() if _is_plain_table(table, existing)] or list(headed) or [0]
    )
    return [
        Reading(file, sheet, chosen, existing, index in used)
        for index, (sheet, chosen) in enumerate(zip(file.sheets, choices, strict=True))
    ]


def _is_plain_table(table: Table, existing: Existing) -> bool:
    """Say whether a table is worth importing. "Monster, HP" is, and "Player, Phone" gives only names."""
    guesses = (guessing.guess_columns(table, existing.columns(kind), existing) for kind in (PARTY, SKILLS))
    return is_documented(table.headings) or any(len(columns) > 1 for columns in guesses)
