"""Guesses what a table's columns mean. A column whose meaning is unsure gets no guess."""

import re
from collections import Counter, defaultdict
from collections.abc import Container, Sequence
from decimal import Decimal
from statistics import median

from campaigns.models import Attribute, Skill
from campaigns.models.base import NAME_LENGTH
from campaigns.support import attribute_names
from campaigns.support.limits import FIGHT_RANGES

from . import cells, fitting, weapons
from .choices import LEFT_OUT, NEW, NPCS, PARTY, Choices
from .columns import (
    ACTIONS,
    COUNTERS,
    DAMAGE,
    NAME,
    NPC,
    PRIMARY,
    SAVES,
    SIDE,
    SKILL_TOTALS,
    TO_HIT,
    WEAPONS,
    Column,
    loose_column,
)
from .existing import Existing
from .tables import Table

_MODIFIER = re.compile(r"(.+?)(?:mod|modifier|bonus)")
_NAME_AND_NUMBER = re.compile(r"[^\W\d].{0,30}?[ +-]\d|:\W{0,3}\d")
_WEAPON_PARTS = (WEAPONS.field, TO_HIT.field, DAMAGE.field)
# How many cells of actions are read for a guess.
_TRIED = 10
NUMBER_FIELDS = ("scores", "levels", "hero_points", *FIGHT_RANGES)


def guess_columns(table: Table, known: Sequence[Column], existing: Existing) -> dict[int, Column]:
    """Match each column by a documented heading, or else by a likely heading if the cells fit it."""
    by_word = {word: column for column in known if column.is_own for word in column.spellings}
    by_item = {column.item: column for column in known if column.item}
    by_likely = defaultdict(list)
    for each in known:
        for word in each.likely:
            by_likely[word].append(each)
    found, likely = {}, []
    for index, heading in enumerate(table.headings):
        column = by_word.get(cells.word(heading)) if heading else None
        if column and not is_misfit(table, index, column):
            found[index] = column
        elif columns := by_likely.get(cells.squashed(heading)):
            likely += [(index, each) for each in columns]
        elif columns := by_likely.get(_without_number(heading)):
            likely += [(index, each) for each in columns if each.field in _WEAPON_PARTS]
        elif by_item and (subject := _subject_of(heading, existing)) and subject.pk in by_item:
            likely.append((index, by_item[subject.pk]))
    for index, column in sorted(likely, key=lambda pair: _rank(table.headings[pair[0]], pair[1])):
        if index not in found and _is_free(table, index, column, found) and _suits(table, index, column):
            found[index] = column
    if PRIMARY in known:
        return _with_attributes(table, found, existing)
    return _with_weapon_names(table, _with_sides(table, _without_speeds(table, found)), known)


def _without_number(heading: str) -> str:
    return re.sub("[0-9]", "", cells.squashed(heading))


def _subject_of(heading: str, existing: Existing) -> Attribute | Skill | None:
    """Find the attribute that "Dex mod" means, or the skill that "Dex save" does."""
    if not fitting.is_save_heading(heading):
        return _attribute_of(heading, existing)
    subject = fitting.save_subject(heading, existing)
    return subject if isinstance(subject, Skill) else None


def _is_free(table: Table, index: int, column: Column, found: dict[int, Column]) -> bool:
    """Say whether no other column has this meaning. Those of a weapon may be numbered, or repeated."""
    others = [table.headings[at] for at, each in found.items() if each.target == column.target]
    if column.field not in _WEAPON_PARTS:
        return not others
    heading = table.headings[index]
    return all(each == heading or cells.number_in(each) != cells.number_in(heading) for each in others)


def is_misfit(table: Table, index: int, column: Column) -> bool:
    """Say whether a column has one of our headings but another meaning, like "Spellcasting: yes"."""
    if column.is_prose:
        return False
    sample = table.sample(index)
    if column is NPC:
        # Without a Name column, a column headed "NPC" may hold the names instead of yes or no.
        return not _share_read(sample, column) and not NAME.spellings & set(map(cells.word, table.headings))
    if column.field in (WEAPONS.field, COUNTERS.field):
        return _share_read(table.texts(index) if column.is_long else sample, column) < 0.5
    is_yes_or_no = bool(sample) and all(cells.is_flag(text) and not cells.is_number(text) for text in sample)
    return column.field in NUMBER_FIELDS and is_yes_or_no


def is_modifier(heading: str) -> bool:
    return bool(_MODIFIER.fullmatch(cells.squashed(heading)))


def looks_like_scores(table: Table, index: int) -> bool:
    """Say whether an attribute's column holds scores, which lie around 10, and not modifiers, around 0."""
    numbers = _numbers(table, index)
    return bool(numbers) and min(numbers) >= 0 and (median(numbers) >= 8 or max(numbers) >= 12)


def is_sideways(table: Table, name_at: int, existing: Existing) -> bool:
    """Say whether the table is transposed, with the headings down the name column."""
    known = existing.columns(PARTY)

    def number_fields(each: Table) -> list[str]:
        columns = guess_columns(each, known, existing).items()
        return [
            column.field for at, column in columns if column.field in NUMBER_FIELDS and _numbers(each, at)
        ]

    if number_fields(table):
        return False
    fields = number_fields(table.turned(name_at))
    # Skill names alone may just be a list of skills, and a single match may be a character's name.
    return bool(set(fields) - {"levels"}) and len(fields) >= min(2, len(table.rows))


def loose_columns(
    table: Table, known: Sequence[Column], choices: Choices, existing: Existing
) -> list[Column]:
    """Guess the attribute and skill columns of a file that is read without a campaign.

    Any unrecognised column of numbers may be an attribute or a skill.
    """
    taken = {word for column in known for word in column.spellings}
    guessed = guess_columns(table, known, existing)
    is_foreign = choices.kind == NPCS or not has_own_headings(table, guessed)
    uses = Counter(map(cells.word, table.headings))
    named = (key for key in choices.columns.values() if key not in (NEW, LEFT_OUT))
    loose = {key: loose_column(key, "scores") for key in named if not _attribute_of(key, existing)}
    for index, heading in enumerate(table.headings):
        column, sample = loose_column(heading, "levels"), table.sample(index)
        if is_foreign:
            # A bestiary has columns such as CR, and may repeat "Mod" after every score. Skip any that don't
            # fit.
            fits = (
                uses[column.key] == 1
                and any(map(cells.is_number, sample))
                and all(map(column.can_read, sample))
            )
        else:
            fits = not sample or any(map(cells.is_number, sample))
        if heading and index not in guessed and not _attribute_of(heading, existing) and fits:
            loose.setdefault(column.key, column)
    return [column for key, column in loose.items() if key not in taken]


def has_own_headings(table: Table, columns: dict[int, Column]) -> bool:
    """Say whether the name and fight columns have Tableside's headings, and not "Monster" or "AC"."""
    telling = {index: each for index, each in columns.items() if each is NAME or each.field in FIGHT_RANGES}
    return all(cells.word(table.headings[index]) in each.spellings for index, each in telling.items())


def _attribute_of(heading: str, existing: Existing) -> Attribute | None:
    modifier = _MODIFIER.fullmatch(cells.squashed(heading))
    name = modifier[1] if modifier else cells.squashed(heading).removesuffix("score")
    return attribute_names.meant(name, existing.attributes)


def _numbers(table: Table, index: int) -> list[Decimal]:
    texts = map(cells.without_note, table.sample(index))
    return [number for text in texts if (number := cells.decimal(text)) is not None]


def _is_speed(table: Table, index: int) -> bool:
    numbers = _numbers(table, index)
    return any(numbers) and all(number % 5 == 0 for number in numbers) and max(numbers) >= 15


def names_attributes(table: Table, index: int, existing: Existing) -> bool:
    return _are_mostly(table.sample(index), _attribute_words(existing))


def _attribute_words(existing: Existing) -> set[str]:
    names = (*attribute_names.USUAL, *attribute_names.USUAL.values(), *existing.attributes)
    return {cells.word(str(name)) for name in names}


def _rank(heading: str, column: Column) -> int:
    """Rank columns that could mean the same field. Modifiers come before scores, which need a question."""
    word = _without_number(heading)
    return column.likely.index(word) if word in column.likely else not is_modifier(heading)


def _suits(table: Table, index: int, column: Column) -> bool:
    if table.sheet.is_stat_blocks:
        return True
    if column.field == ACTIONS.field:
        texts = table.texts(index, _TRIED)
        is_named = cells.squashed(table.headings[index]) == "actions" and not all(map(cells.is_number, texts))
        return is_named or any(column.can_read(text) and column.read(text).weapons for text in texts)
    if column.field in (SAVES.field, SKILL_TOTALS.field):
        return any(_NAME_AND_NUMBER.search(text) for text in table.sample(index))
    sample = table.sample(index)
    if column.field in ("name", "primary", "secondary"):
        return any(not cells.is_number(text) and not cells.is_flag(text) for text in sample)
    if column.field in _WEAPON_PARTS:
        sample = [line for text in table.texts(index) for line in weapons.lines(text)]
    return bool(sample) and _share_read(sample, column) >= 0.5


def _with_attributes(table: Table, found: dict[int, Column], existing: Existing) -> dict[int, Column]:
    """Recognise the column of primary attributes by its cells, if its heading was not recognised."""
    if PRIMARY not in found.values():
        words = _attribute_words(existing)
        for index in range(len(table.headings)):
            if index not in found and _are_mostly(table.glance(index), words):
                return found | {index: PRIMARY}
    return found


def _with_sides(table: Table, found: dict[int, Column]) -> dict[int, Column]:
    """Recognise a column of "PC" and "NPC" by its cells, whatever its heading."""
    if NPC not in found.values():
        for index in range(len(table.headings)):
            if index not in found and _are_mostly(table.glance(index), cells.SIDES):
                return found | {index: SIDE}
    return found


def _without_speeds(table: Table, found: dict[int, Column]) -> dict[int, Column]:
    """Drop columns that hold speeds: a bestiary's "Climb" of 30 is in feet, and is no skill level."""
    if has_own_headings(table, found):
        return found
    return {at: each for at, each in found.items() if each.field != "levels" or not _is_speed(table, at)}


def _with_weapon_names(table: Table, found: dict[int, Column], known: Sequence[Column]) -> dict[int, Column]:
    """Accept a column of weapons' names beside their damage or bonus, and drop a bonus that stands alone."""
    if WEAPONS not in known:
        return found
    parts = (at for at, each in found.items() if each.field in (TO_HIT.field, DAMAGE.field))
    numbers = {cells.number_in(table.headings[at]) for at in parts}
    for index, heading in enumerate(table.headings):
        is_name = _without_number(heading) in WEAPONS.likely and cells.number_in(heading) in numbers
        is_free = is_name and index not in found and _is_free(table, index, WEAPONS, found)
        if is_free and not any(map(cells.is_number, table.glance(index))):
            found = found | {index: WEAPONS}
    if any(each.field in (WEAPONS.field, DAMAGE.field) for each in found.values()):
        return found
    return {index: each for index, each in found.items() if each.field != TO_HIT.field}


def _are_mostly(sample: list[str], words: Container[str]) -> bool:
    return 2 * sum(len(text) <= NAME_LENGTH and cells.word(text) in words for text in sample) > len(sample)


def _share_read(sample: list[str], column: Column) -> float:
    return sum(map(column.can_read, sample)) / len(sample) if sample else 1
