"""Reads the cells of a character's row that hold many values or free text.

Other people's lists word these cells in countless ways. So a part that can't be read is named in the preview,
and does not stop the import.
"""

import re
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import zip_longest

from campaigns.support.limits import MAX_PROSE
from campaigns.support.problems import quoted

from . import cells, stat_blocks, weapons
from .columns import ACTIONS, DAMAGE, DESCRIPTION, NOTES, SAVES, SKILL_TOTALS, TO_HIT, WEAPONS
from .reading import Reading
from .weapons import WrittenWeapon

# Postgres stores no NUL, and Excel writes a carriage return as _x000D_.
_NOT_TEXT = re.compile("[\x00\ud800-\udfff]|_x000D_")
# A comma or semicolon ends a part of a list, unless it is in brackets.
_PART = re.compile(r"(?:\([^()]{0,100}\)|[^,;])+")


@dataclass
class LongCells:
    weapons: list[WrittenWeapon] = field(default_factory=list)
    attacks_a_turn: int | None = None
    # Printed totals, by the names that the file gives them.
    skills: dict[str, int] = field(default_factory=dict)
    saves: dict[str, int] = field(default_factory=dict)
    # A party member's notes or an NPC's description. None if the sheet has no column for it.
    prose: str | None = None
    # Whether `prose` only repeats the cells of actions and totals, and so must not replace a description.
    is_prose_a_default: bool = False
    not_taken: list[str] = field(default_factory=list)


class BadCell(ValueError):
    def __init__(self, index: int, reason: ValueError) -> None:
        super().__init__(reason)
        self.index = index


class LongCellReader:
    def __init__(self, reading: Reading) -> None:
        self._reading, self._table = reading, reading.table
        self._indexes: dict[str, list[int]] = defaultdict(list)
        for index, column in reading.columns.items():
            self._indexes[column.field].append(index)
        # The columns of each weapon, by field. Those with one number in their headings go together.
        groups: dict[tuple[int, int], dict[str, int]] = defaultdict(dict)
        for column in (WEAPONS, TO_HIT, DAMAGE):
            for index in self._indexes[column.field]:
                number = cells.number_in(self._table.headings[index])
                repeats = sum(key[0] == number and column.field in group for key, group in groups.items())
                groups[number, repeats][column.field] = index
        self._weapon_groups = [groups[key] for key in sorted(groups)]

    def read(self, row: int, *, is_npc: bool) -> LongCells:
        """Read a row. Raise BadCell for a mistake under Tableside's own heading for weapons."""
        found = LongCells()
        for group in self._weapon_groups:
            self._read_weapons(row, group, found)
        for column, totals in ((SAVES, found.saves), (SKILL_TOTALS, found.skills)):
            for index in self._indexes[column.field]:
                read, unread = _totals_in(cells.without_json(self._table.text(row, index)))
                totals.update(read)
                found.not_taken += [self._unread(index, text) for text in unread]
        for index in self._indexes[ACTIONS.field]:
            try:
                if not cells.is_blank(text := cells.without_json(self._table.text(row, index))):
                    _add_actions(_actions_in(text), found)
            except ValueError as error:
                found.not_taken.append(f"column {self._table.label(index)}, as {error}")
        self._read_prose(row, found, is_npc)
        found.not_taken = [cells.readable(each) for each in found.not_taken]
        return found

    def _unread(self, index: int, text: str) -> str:
        return f"{quoted(text)} in column {self._table.label(index)}"

    def _read_weapons(self, row: int, group: dict[str, int], found: LongCells) -> None:
        totals = self._reading.has_totals
        if len(group) == 1 and (index := group.get(WEAPONS.field)) is not None:
            try:
                found.weapons += weapons.read(self._table.text(row, index), totals=totals)
                return
            except ValueError as error:
                if cells.word(self._table.headings[index]) in self._reading.columns[index].spellings:
                    raise BadCell(index, error) from error
        lines = {name: weapons.lines(self._table.text(row, index)) for name, index in group.items()}
        # Each line of the cells is one weapon. A cell with too few or too many lines can't be matched up.
        count = next(filter(None, map(len, lines.values())), 0)
        for name, index in group.items():
            if len(lines[name]) not in (0, count):
                found.not_taken.append(self._unread(index, self._table.cell(row, index)))
                lines[name] = []
        for line in zip_longest(*lines.values(), fillvalue=""):
            parts = {name: text for name, text in zip(group, line, strict=True) if not cells.is_blank(text)}
            found.weapons += _weapons_in(parts, totals)
            found.not_taken += [self._unread(group[name], text) for name, text in parts.items()]

    def _read_prose(self, row: int, found: LongCells, is_npc: bool) -> None:
        """Only the GM sees an NPC's description, so it takes any text. A player sees their notes."""
        own, other = (DESCRIPTION, NOTES) if is_npc else (NOTES, DESCRIPTION)
        indexes = self._indexes[own.field]
        others = [index for index in self._indexes[other.field] if self._table.cell(row, index)]
        repeated = []
        if is_npc:
            indexes = sorted(indexes + others)
            if not self._reading.sheet.is_stat_blocks:
                repeated = [at for each in (SAVES, SKILL_TOTALS, ACTIONS) for at in self._indexes[each.field]]
        elif others:
            labels = ", ".join(map(self._table.label, others))
            found.not_taken.append(f"column {labels}, as only an NPC has a description (Notes would take it)")
        paragraphs = [self._paragraph(row, index) for index in indexes + repeated]
        text = "\n\n".join(filter(None, paragraphs))
        if len(text) > MAX_PROSE:
            found.not_taken.append(f"the text after its first {MAX_PROSE:,} characters")
        if indexes or text:
            found.prose = text[:MAX_PROSE].strip()
            found.is_prose_a_default = not any(paragraphs[: len(indexes)])

    def _paragraph(self, row: int, index: int) -> str:
        """Return a cell as Markdown. One that was not meant as notes or a description gets its heading."""
        reading, heading = self._reading, self._table.headings[index]
        text = _NOT_TEXT.sub("", self._table.text(row, index))
        if not (reading.is_our_download or reading.sheet.is_stat_blocks):
            text = stat_blocks.plain_text(cells.without_json(text)).strip()
        if cells.is_blank(text) and not reading.is_our_download:
            return ""
        if not heading or cells.squashed(heading) in (*DESCRIPTION.likely, *NOTES.likely):
            return text
        gap = "\n" if "\n" in text else " "
        return text and f"**{heading}:**{gap}{text}"


def _totals_in(text: str) -> tuple[dict[str, int], list[str]]:
    """Read a cell of totals a part at a time. Return them, and the parts and asides that are not totals."""
    text = stat_blocks.plain_text(text)
    totals: dict[str, int] = {}
    unread = []
    for part in _PART.findall(text):
        try:
            totals |= stat_blocks.read_totals(part)
            unread += [cells.tidy(part)] * ("(" in part)
        except ValueError:
            unread.append(cells.tidy(part))
    return totals, unread


def _actions_in(text: str) -> stat_blocks.Actions:
    """Read a stat block's actions, or else a short list such as "Bite +4 (1d6+2); Claw +4 (1d4)"."""
    with suppress(ValueError):
        listed = weapons.read(text, totals=True)
        if all(each.total is not None and not re.search("[.:]", each.name) for each in listed):
            return stat_blocks.Actions(1, listed, [])
    return stat_blocks.read_actions(text)


def _add_actions(actions: stat_blocks.Actions, found: LongCells) -> None:
    found.weapons += [replace(each, is_printed=True) for each in actions.weapons]
    found.attacks_a_turn = max(found.attacks_a_turn or 1, actions.attacks_a_turn)
    found.not_taken += actions.left_out


def _weapons_in(parts: dict[str, str], totals: bool) -> list[WrittenWeapon]:
    """Make weapons of a name, a bonus to hit and damage. Each part that is used is removed from `parts`."""
    name, to_hit, damage = (parts.get(each.field, "") for each in (WEAPONS, TO_HIT, DAMAGE))
    has_total = bool(to_hit) and TO_HIT.can_read(to_hit)
    used = [WEAPONS.field]
    if weapons.has_damage(name):
        text = name
    elif damage and DAMAGE.can_read(damage):
        text = weapons.named(name, DAMAGE.read(damage))
        used.append(DAMAGE.field)
    elif name and damage.isdecimal():
        text = weapons.named(name, f"{damage} damage")
        used.append(DAMAGE.field)
    elif has_total:
        text = weapons.named(name, "no damage")
    else:
        return []
    try:
        written = [replace(each, is_printed=True) for each in weapons.read(text, totals=totals)]
    except ValueError:
        return []
    if has_total and len(written) == 1 and written[0].is_attack:
        written = [replace(written[0], total=TO_HIT.read(to_hit))]
        used.append(TO_HIT.field)
    for each in used:
        parts.pop(each, None)
    return written
