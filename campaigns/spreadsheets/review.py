"""Goes through a file's sheets, and gathers the problems, the questions for the GM and the notes."""

from abc import ABC, abstractmethod

from campaigns.support.problems import BadFile, listed, quoted

from .choices import LEFT_OUT, Choices, Question
from .existing import Existing
from .opening import Spreadsheet
from .parsing import ParsedRow, parse_rows
from .reading import Reading, read_sheets


class Review(ABC):
    def __init__(self, existing: Existing, file: Spreadsheet, choices: list[Choices]) -> None:
        self.existing, self.file = existing, file
        self.readings = read_sheets(file, choices, existing)
        self.problems: list[str] = []
        self.questions: list[Question] = []
        self.notes: list[str] = []
        if file.encoding and file.encoding.rivals:
            words = " or ".join(
                f"{quoted(file.encoding.samples[each])} ({each})" for each in file.encoding.rivals
            )
            self.questions.append(Question("encoding", f"Is it {words}?"))
        # Read skills first, since a sheet of characters may use them.
        for reading in sorted(self.readings, key=lambda each: not each.holds_skills):
            if reading.kind != LEFT_OUT:
                self._go_through(reading)
        if left_out := [each.sheet.name for each in self.readings if each.kind == LEFT_OUT]:
            self.notes.append(f"Sheets left out: {listed(left_out)}.")

    @property
    def is_ready(self) -> bool:
        return not self.problems and not self.questions

    @abstractmethod
    def take(self, reading: Reading) -> None:
        """Process a sheet that has no open questions."""

    def read(self, reading: Reading) -> list[ParsedRow]:
        """Parse a sheet's rows, and add notes on the columns and rows that are left out."""
        parsed_rows = parse_rows(reading)
        headings = [
            text for at, text in enumerate(reading.table.headings) if text and at not in reading.columns
        ]
        if headings and reading.sheet.is_stat_blocks:
            self.notes.append(
                f"The campaign lacks these, so only the description has them: {listed(headings)}."
            )
        elif headings:
            self.notes.append(reading.sheet.about(f"Columns left out: {listed(headings)}."))
        self.notes += reading.sheet.notes
        if bare := [row for row in reading.bare_rows if row not in reading.ticks]:
            names = listed(reading.table.cell(row, reading.index_of("name") or 0) for row in bare)
            self.notes.append(reading.sheet.about(f"Rows left out, with nothing but a name: {names}."))
        return parsed_rows

    def _go_through(self, reading: Reading) -> None:
        try:
            reading.check()
            if questions := reading.questions:
                self.questions += questions
            else:
                self.take(reading)
        except BadFile as error:
            self.problems += [each for each in error.problems if each not in self.problems]
