"""Reads an untrusted campaign file into a document that is safe to save."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import IO, Any

from campaigns.support.problems import BadFile
from campaigns.support.uploads import chunks

from .checking import check_document
from .document import Document
from .former_wounds import FORMER_WOUNDS, SORTS_SINCE, upgrade_wound
from .outline import NOT_OURS, Outline, decode
from .schema import ADVENTURE, FORMATS, SECTIONS, Header, Section
from .unpacking import Text
from .upgrading import (
    CUES_WITH_ANSWERS,
    WEAPONS_WITH_NUMBERS,
    has_answers,
    has_weapon_numbers,
    upgrade_cue,
    upgrade_weapon,
)

# A campaign's pictures take at most 134 MB of a file, as base64. These limits leave room for all of them.
MAX_UPLOAD_MB = 170
MAX_UNPACKED_MB = 540
MAX_ROWS = 500_000
# The limits on an adventure that is added to an existing campaign. Its pictures don't count.
MAX_ADDED_MB = 8
MAX_ADDED_ROWS = 3_000
TOO_MUCH_TO_ADD = (
    f"At most {MAX_ADDED_MB} MB and {MAX_ADDED_ROWS:,} rows, besides pictures, can be added to a campaign. "
    "Import this file as a new one, from your list of campaigns."
)

# A progress callback, which gets the number of rows checked and the total.
Watch = Callable[[int, int], object]


def read_campaign(file: IO[bytes], *, watch: Watch = max) -> Document:
    """Read a campaign or an adventure.

    The file's size is checked first, and then its rows, of which only a few are unpacked at a time.
    """
    _check_size(file)
    return _read(*_survey(file), watch)


def read_adventure(file: IO[bytes]) -> Document:
    """Read an adventure that is small enough to add to a campaign in one short write."""
    size = 0
    for chunk in chunks(file):
        if (size := size + len(chunk)) > MAX_UPLOAD_MB * 2**20:
            raise BadFile(TOO_MUCH_TO_ADD)
    outline, head, total = _survey(file)
    if head.format != ADVENTURE:
        raise BadFile(
            "This is a whole campaign. Import it from your list of campaigns, "
            "and download its adventure file under Prep."
        )
    pictures = outline.runs.get("pictures", ())
    size -= sum(run.size for run in pictures)
    if size > MAX_ADDED_MB * 2**20 or total - sum(run.rows for run in pictures) > MAX_ADDED_ROWS:
        raise BadFile(TOO_MUCH_TO_ADD)
    return _read(outline, head, total, max)


def _survey(file: IO[bytes]) -> tuple[Outline, Any, int]:
    """Return the file's outline, its parsed head, and its number of rows."""
    outline = Outline(Text(file))
    total = 0
    for found in outline.scan():
        _check_rows(total := total + found)
    shape = _shape_of(_decode(bytes(outline.head), Header))
    return outline, _decode(bytes(outline.head), shape), total


def _read(outline: Outline, head: Any, total: int, watch: Watch) -> Document:
    document = Document(head.campaign, head.exported_by, head.version, is_adventure=head.format == ADVENTURE)
    rows = {section.name: SectionRows(section, outline) for section in SECTIONS}
    if has_answers(head):
        upgrade = partial(upgrade_cue, ruleset=head.campaign.ruleset)
        rows["cues"] = OlderRows(CUES_WITH_ANSWERS, outline, upgrade)
    if has_weapon_numbers(head):
        rows["weapons"] = OlderRows(WEAPONS_WITH_NUMBERS, outline, upgrade_weapon)
    if head.version < SORTS_SINCE:
        rows["wounds"] = OlderRows(FORMER_WOUNDS, outline, upgrade_wound)
    if document.is_adventure and not all(row.is_npc and not row.is_copy for row in rows["characters"]):
        raise BadFile("An adventure's characters are all NPCs, and none is a fight's copy.")
    for section, batch in check_document(head.campaign, rows):
        document.add(section, batch)
        watch(document.counts.total(), total)
    return document


@dataclass(frozen=True)
class SectionRows:
    """A section's rows, which are parsed each time that they are read."""

    section: Section
    outline: Outline

    def __len__(self) -> int:
        return sum(run.rows for run in self.outline.runs.get(self.section.name, ()))

    def __iter__(self) -> Iterator[Any]:
        return (row for batch in self.batches() for row in batch)

    def batches(self) -> Iterator[list[Any]]:
        name, before = self.section.name, 0
        for run in self.outline.runs.get(name, ()):
            text = b"[%b]" % self.outline.text.read(run.start, run.size)
            yield _decode(text, self.section.list_type, path=f"$.{name}", rows_before=before)
            before += run.rows


@dataclass(frozen=True)
class OlderRows(SectionRows):
    """The rows of an older file, which are upgraded as they are read."""

    upgrade: Callable[[Any], None]

    def batches(self) -> Iterator[list[Any]]:
        for batch in super().batches():
            for row in batch:
                self.upgrade(row)
            yield batch


def _check_size(file: IO[bytes]) -> None:
    """Quickly refuse a file that is plainly too large.

    Rows are counted by the key “created”, which only rows have.
    """
    size = dated_rows = 0
    for chunk in chunks(file):
        size += len(chunk)
        if size > MAX_UNPACKED_MB * 2**20:
            raise BadFile(f"Unpacked, the file is over the limit of {MAX_UNPACKED_MB} MB.")
        _check_rows(dated_rows := dated_rows + chunk.count(b'"created":'))


def _check_rows(count: int) -> None:
    if count > MAX_ROWS:
        raise BadFile(f"The campaign is over the limit of {MAX_ROWS:,} rows.")


def _decode(text: bytes, shape: Any, **place: Any) -> Any:
    # Looking for one byte is twenty times as fast, and most files have no escapes.
    if b"\\" in text and b"\\u0000" in text.replace(b"\\\\", b""):
        raise BadFile("The file holds a NUL character (\\u0000), which no text may.")
    return decode(text, shape, **place)


def _shape_of(header: Header) -> Any:
    if header.format not in FORMATS or header.version < 1:
        raise BadFile(NOT_OURS)
    newest, shape = FORMATS[header.format]
    if header.version > newest:
        raise BadFile(
            f"This file is from a newer Tableside (format {header.version}; this one reads up to {newest}). "
            "Upgrade Tableside, then import it again."
        )
    return shape
