"""The import command's options for a spreadsheet: the same choices that the page offers."""

from argparse import ArgumentTypeError, BooleanOptionalAction
from dataclasses import dataclass, fields
from typing import Any

from django.core.management.base import CommandParser

from campaigns.support import attribute_names
from campaigns.support.problems import BadFile, listed, quoted

from . import cells
from .choices import KINDS, LEFT_OUT, NEW, Choices, Ticks, Topic
from .encodings import ENCODINGS
from .existing import Existing
from .headers import known_header
from .opening import Spreadsheet, open_spreadsheet
from .reading import Reading, read_sheets
from .review import Review
from .sheets import RowsByNumber

_HOW_TO_ANSWER: dict[Topic, str] = {
    "encoding": "Add --encoding and one of those.",
    "kind": "Add --kind skills, --kind characters or --kind npcs.",
    "header": "Add --header ROW or --no-header.",
    "column": 'Add --column "Heading=Field" for each, or --column "1=Field" for the first.',
    "attribute": 'Add --attribute "Name=Attribute" or --attribute "Name=new" for each.',
    "scores": "Add --scores to convert them, or --no-scores to keep them.",
    "totals": "Add --totals or --no-totals.",
    "move": "Add --move to make them NPCs, or --no-move to keep both.",
    "retired": "Add --bring-back, or --no-bring-back to leave them as they are.",
}


def add_table_options(parser: CommandParser) -> None:
    add = parser.add_argument_group(
        "spreadsheets", "What is left unsaid is guessed, or refused."
    ).add_argument
    pairs: dict[str, Any] = {"action": "append", "default": [], "type": _pair}
    add("--kind", choices=KINDS, help="what the rows are; characters join the party")
    add(
        "--column", **pairs, metavar="HEADING=FIELD", help="what a column means; with no field it is left out"
    )
    add("--attribute", **pairs, metavar="NAME=ATTRIBUTE", help="which attribute a skill means, or “new”")
    add("--scores", action=BooleanOptionalAction, help="convert attributes from scores: 14 becomes +2")
    add(
        "--totals", action=BooleanOptionalAction, help="skills and bonuses to hit include the attribute (d20)"
    )
    add("--describe", action="store_true", help="put the left-out columns into the NPCs' descriptions")
    add("--replace-notes", action="store_true", help="replace the notes that party members already have")
    add("--encoding", help=f"of a CSV file, such as {', '.join(ENCODINGS)}")
    add("--header", type=int, metavar="ROW", help="the header's row number")
    add("--no-header", dest="header", action="store_const", const=0, help="the file has none")
    add("--sheet", metavar="NAME", help="import only this sheet of a workbook")
    add("--only", action="append", default=[], metavar="NAME", help="import only the rows with these names")
    add("--move", action=BooleanOptionalAction, help="NPCs replace their unplayed namesakes in the party")
    add("--bring-back", action=BooleanOptionalAction, help="retired skills and characters in the file return")


@dataclass(frozen=True)
class TableOptions:
    kind: str | None
    column: list[tuple[str, str]]
    attribute: list[tuple[str, str]]
    scores: bool | None
    totals: bool | None
    describe: bool
    replace_notes: bool
    encoding: str | None
    header: int | None
    sheet: str | None
    only: list[str]
    move: bool | None
    bring_back: bool | None

    @classmethod
    def among(cls, options: dict[str, Any]) -> "TableOptions":
        return cls(**{field.name: options[field.name] for field in fields(cls)})

    def open(self, data: bytes, name: str) -> Spreadsheet:
        file = open_spreadsheet(
            data, name, encoding=self.encoding, is_wanted=lambda _, each: self._names(each)
        )
        if self.sheet is None:
            return file
        if not (sheets := [sheet for sheet in file.sheets if self._names(sheet.name)]):
            raise BadFile(f"--sheet: the file has no sheet {quoted(self.sheet)} with anything in it.")
        return Spreadsheet(name, sheets[:1], file.encoding)

    def choices(self, file: Spreadsheet, existing: Existing) -> list[Choices]:
        """Turn the options into each sheet's choices, with headings and names replaced by positions."""
        choices = [self._plain(sheet.top) for sheet in file.sheets]
        used = [each for each in read_sheets(file, choices, existing) if each.kind != LEFT_OUT]
        if len(used) > 1 and (self.kind or self.column or self.only or self.header is not None):
            raise BadFile(f"Add --sheet to say which is meant: {listed(each.sheet.name for each in used)}.")
        for reading in used:
            if reading.sheet.problem:
                raise BadFile(reading.sheet.problem)
            if self.header not in (None, reading.header):
                raise BadFile(f"--header: row {self.header} is empty, or too far down.")
            if self._would_lose_a_row(reading):
                raise BadFile(f"Is row {reading.header} a header? {_HOW_TO_ANSWER['header']}")
            reading.choices.kind = self.kind
            reading.choices.columns = {
                _index(reading, heading): _key(field) for heading, field in self.column
            }
        for reading in read_sheets(file, choices, existing) if self.only else []:
            if reading.kind != LEFT_OUT:
                reading.choices.ticks = self._ticks(reading)
        return choices

    def require_ready(self, review: Review) -> None:
        self._check_used(review)
        if not review.is_ready:
            asked = (f"{each.text} {_HOW_TO_ANSWER[each.topic]}" for each in review.questions)
            raise BadFile(*review.problems, *asked)

    def _check_used(self, review: Review) -> None:
        """Refuse an option that names an unknown field or attribute, which the review would ignore."""
        for reading in (each for each in review.readings if each.has_kind):
            for heading, field in self.column:
                if _key(field) != LEFT_OUT and _index(reading, heading) not in reading.chosen:
                    known = ", ".join(each.heading for each in reading.known if each.field != "levels")
                    more = "" if reading.holds_skills else f' To add an attribute, write "{heading}=new".'
                    raise BadFile(f"--column: {quoted(field)} is no field here. These are: {known}.{more}")
        for _, name in self.attribute if review.existing.campaign else []:
            if _key(name) != NEW and not attribute_names.meant(name, review.existing.attributes):
                raise BadFile(f"--attribute: the campaign has no attribute {quoted(name)}.")

    def _would_lose_a_row(self, reading: Reading) -> bool:
        """Say whether --column uses only numbers while a possible data row was guessed to be the header."""
        is_guess = reading.header and not reading.choices.header and not known_header(reading.sheet.top)
        return bool(is_guess and self.column) and all(heading.isdecimal() for heading, _ in self.column)

    def _names(self, sheet: str) -> bool:
        return self.sheet is not None and cells.key(sheet) == cells.key(self.sheet)

    def _plain(self, top: RowsByNumber) -> Choices:
        return Choices(
            header=self._named_header(top) if self.header is None else self.header,
            attributes={cells.word(name): _key(meant) for name, meant in self.attribute},
            scores=self.scores,
            totals=self.totals,
            expects_levels=True,
            describe=self.describe,
            replace_notes=self.replace_notes,
            move=self.move,
            bring_back=self.bring_back,
            ticks_long_lists=True,
        )

    def _named_header(self, top: RowsByNumber) -> int | None:
        """Find the row with the headings named by --column, unless the sheet has a recognised header."""
        headings = {cells.word(heading) for heading, _ in self.column if not heading.isdecimal()}
        if not headings or known_header(top):
            return None
        return next((number for number, row in top.items() if headings & set(map(cells.word, row))), None)

    def _ticks(self, reading: Reading) -> Ticks | None:
        if (name_at := reading.index_of("name")) is None:
            return None
        names = {row: cells.key(reading.table.cell(row, name_at)) for row in reading.table.rows}
        if lacking := [name for name in self.only if cells.key(name) not in names.values()]:
            raise BadFile(f"--only: no row is called {listed(lacking)}.")
        wanted = set(map(cells.key, self.only))
        return Ticks(False, frozenset(row for row, name in names.items() if name in wanted))


def _pair(text: str) -> tuple[str, str]:
    name, equals, meaning = text.rpartition("=")
    if not equals or not name.strip():
        raise ArgumentTypeError(f"{quoted(text)} needs an equals sign after its first part, as in HP=Health")
    return name.strip(), meaning.strip()


def _key(field: str) -> str:
    return {"": LEFT_OUT, "-": LEFT_OUT, "new": NEW}.get(cells.word(field), cells.word(field))


def _index(reading: Reading, heading: str) -> int:
    words = [cells.word(each) for each in reading.table.headings]
    if cells.word(heading) in words:
        return words.index(cells.word(heading))
    if heading in map(str, range(1, len(words) + 1)):
        return int(heading) - 1
    headings = listed(filter(None, reading.table.headings)) or f"only the numbers 1 to {len(words)}"
    raise BadFile(f"--column: no column is headed {quoted(heading)}. The file has {headings}.")
