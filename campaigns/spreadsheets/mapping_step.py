"""What the mapping step, which follows an upload, shows of each sheet: questions, columns and rows."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from django.utils.html import format_html_join
from django.utils.safestring import SafeString

from . import cells
from .answers import Answers
from .choices import LEFT_OUT, NEW, NPCS, PARTY, SKILLS
from .columns import NPC
from .encodings import ENCODINGS, Encoding
from .plan import ImportPlan
from .reading import Reading
from .row_picker import RowPicker

_FIRST_ROWS = 3
_HEADER_ROWS = 10
# In a table with more columns than this, the unrecognised columns are folded away.
_FEW_COLUMNS = 8
# If the columns' menus would have more options than this in all, the menus leave out the skills. The export
# of a campaign with 600 skills is such a file.
_MOST_OPTIONS = 20_000


@dataclass(frozen=True)
class Pick:
    """One choice, drawn as a menu or as chips."""

    name: str
    label: str
    options: dict[str, str]
    # None until the GM answers.
    value: str | None
    # A guessed value is posted as "", so that it is guessed again when the GM changes another choice.
    is_guess: bool = False
    samples: tuple[str, ...] = ()

    @property
    def chips(self) -> list[tuple[str, str, bool]]:
        return [
            ("" if self.is_guess and key == self.value else key, label, key == self.value)
            for key, label in self.options.items()
        ]

    @property
    def menu(self) -> SafeString:
        """Render the <option> elements. A template would be slow for thousands of them."""
        unsaid = [("", "Choose…", True)] if self.value is None else []
        rows = ((key, " selected" * is_picked, label) for key, label, is_picked in unsaid + self.chips)
        return format_html_join("", '<option value="{}"{}>{}</option>', rows)

    @property
    def is_left_out(self) -> bool:
        return self.value == LEFT_OUT


def encoding_pick(encoding: Encoding | None, *, is_chosen: bool) -> Pick | None:
    if encoding is None:
        return None
    if encoding.rivals:
        return Pick(
            "encoding",
            "Which is spelt right?",
            {each: encoding.samples[each] for each in encoding.rivals},
            None,
        )
    options = {
        name: f"{title}: {encoding.samples[name]}" if encoding.samples and name != "utf-16" else title
        for name, title in ENCODINGS.items()
    }
    return Pick("encoding", "Encoding", options, encoding.name, not is_chosen)


class SheetStep:
    def __init__(self, plan: ImportPlan, reading: Reading, answers: Answers) -> None:
        self.plan, self.reading, self.answers = plan, reading, answers
        self.prefix, self.table, self.choices = answers.prefix, reading.table, reading.choices

    @property
    def is_shown(self) -> bool:
        return self.reading.kind != LEFT_OUT and not self.reading.sheet.problem

    @property
    def kind(self) -> Pick:
        has_both = self.is_shown and self.reading.index_of(NPC.field) is not None
        options = {SKILLS: "Skills", PARTY: "Party and NPCs" if has_both else "The party", NPCS: "NPCs"}
        if len(self.plan.readings) > 1:
            options[LEFT_OUT] = "Leave out"
        name = self.reading.sheet.name
        label = f"What is the sheet “{name}”?" if len(self.plan.readings) > 1 else "What is in this file?"
        return Pick(self.prefix + "kind", label, options, self.reading.kind)

    @property
    def header(self) -> Pick:
        header, options = self.reading.header, {}
        for position, number in enumerate(self.reading.sheet.top):
            if position < _HEADER_ROWS or number == header:
                texts = filter(None, (self.table.cell(number, index) for index in range(4)))
                options[str(number)] = f"Row {number}: {_cut(', '.join(texts))}"
        value = None if header is None else str(header)
        options = {"0": "No header"} | options
        return Pick(self.prefix + "header", "Header", options, value, self.choices.header is None)

    @cached_property
    def columns(self) -> list[Pick]:
        return [self._column(index) for index in self._indexes(folded=False)]

    @cached_property
    def folded_columns(self) -> list[Pick]:
        return [self._column(index) for index in self._indexes(folded=True)]

    @property
    def are_columns_open(self) -> bool:
        return self.answers.is_open("columns")

    @property
    def scores(self) -> Pick | None:
        if self.reading.sheet.is_stat_blocks or not (self.reading.score_like or self.choices.scores):
            return None
        options = {"yes": "Scores: 14 is +2", "no": "Modifiers: 14 is +14"}
        answer, is_guess = _word(self.reading.has_scores), self.choices.scores is None
        return Pick(self.prefix + "scores", "What are the attributes?", options, answer, is_guess)

    @property
    def totals(self) -> Pick | None:
        if not self.reading.total_like:
            return None
        options = {"yes": "Totals: +5 rolls at +5", "no": "Levels: the attribute is added"}
        is_guess = self.choices.totals is None and self.reading.is_our_download
        answer = "no" if is_guess else _word(self.choices.totals)
        return Pick(
            self.prefix + "totals", "Are skills and attacks levels or totals?", options, answer, is_guess
        )

    @property
    def describe(self) -> Pick | None:
        has_npcs = self.reading.kind == NPCS or self.reading.index_of(NPC.field) is not None
        if not (has_npcs and self.reading.describable):
            return None
        options = {"no": "Leave out", "yes": "Put into the description"}
        return Pick(self.prefix + "describe", "The other columns", options, _word(self.choices.describe))

    @property
    def attributes(self) -> list[Pick]:
        known = [each for each in self.plan.existing.attributes if each not in self.plan.new_attributes]
        options = {cells.word(each.name): each.name for each in known} | {NEW: "Add as a new attribute"}
        return [
            Pick(
                f"{self.prefix}attribute-{word}",
                each.name,
                options,
                each.answer,
                word not in self.choices.attributes,
            )
            for word, each in self.reading.unknown_attributes.items()
        ]

    @property
    def move(self) -> Pick | None:
        if not (movable := self.plan.movable.get(self.reading)):
            return None
        who = _who_is([each.name for each in movable])
        options = {"yes": "Move to NPCs", "no": "Keep both"}
        move = self.choices.move if self.reading.kind == NPCS else bool(self.choices.move)
        is_guess = self.choices.move is None
        return Pick(self.prefix + "move", f"{who} already in the party", options, _word(move), is_guess)

    @property
    def bring_back(self) -> Pick | None:
        if not (names := self.plan.retired.get(self.reading)):
            return None
        options = {"yes": "Bring back", "no": "Leave unchanged"}
        answer = _word(self.choices.bring_back)
        return Pick(self.prefix + "bring-back", f"{_who_is(names)} retired", options, answer)

    @property
    def replace_notes(self) -> Pick | None:
        if not (names := self.plan.with_notes.get(self.reading)):
            return None
        who = f"{names[0]} has" if len(names) == 1 else f"{len(names)} of these have"
        options = {"no": "Keep those notes", "yes": "Replace with the file’s"}
        answer = _word(self.choices.replace_notes)
        return Pick(self.prefix + "replace-notes", f"{who} other notes already", options, answer)

    @property
    def questions(self) -> list[Pick]:
        """List the questions that concern the sheet as a whole."""
        picks = (self.scores, self.totals, self.move, self.bring_back, self.replace_notes)
        return [pick for pick in picks if pick]

    @cached_property
    def picker(self) -> RowPicker | None:
        name_at = self.reading.index_of("name")
        return (
            None
            if name_at is None or not self.reading.kind
            else RowPicker(self.reading, name_at, self.answers)
        )

    def _indexes(self, *, folded: bool) -> Iterable[int]:
        """List the folded or the unfolded columns.

        The guesses decide, not the GM's choices, so that a column stays in place when the GM changes it.
        """
        indexes, guessed = range(len(self.table.headings)), self.reading.guessed
        folds = len(indexes) > _FEW_COLUMNS and any(each.field == "name" for each in guessed.values())
        return (index for index in indexes if folded == (folds and index not in guessed))

    def _column(self, index: int) -> Pick:
        column, options = self.reading.columns.get(index), dict(self._column_options)
        value = column.key if column else LEFT_OUT
        if column and self.choices.columns.get(index) == NEW:
            value = NEW
        elif column:
            options[value] = column.heading
        if value == NEW or self.reading.can_add_attribute(index):
            options[NEW] = "New attribute"
        heading = _cut(self.table.headings[index]) or f"Column {index + 1}"
        samples = tuple(_cut(self.table.cell(row, index)) for row in islice(self.table.rows, _FIRST_ROWS))
        is_guess = self.choices.columns.get(index) != value
        answer = None if index == self.reading.unsure_armour else value
        return Pick(f"{self.prefix}column-{index}", heading, options, answer, is_guess, samples)

    @cached_property
    def _column_options(self) -> dict[str, str]:
        known = sorted(self.reading.known, key=lambda column: column.field == "levels")
        columns = sum(len(each.table.headings) for each in self.plan.readings if each.kind != LEFT_OUT)
        if len(known) * columns > _MOST_OPTIONS:
            known = [column for column in known if column.field != "levels"]
        return {LEFT_OUT: "Leave out"} | {column.key: column.heading for column in known}


def _who_is(names: list[str]) -> str:
    return f"{names[0]} is" if len(names) == 1 else f"{len(names)} of these are"


def _word(answer: bool | None) -> str | None:
    return None if answer is None else "yes" if answer else "no"


def _cut(text: str) -> str:
    return text if len(text) <= 40 else text[:39] + "…"
