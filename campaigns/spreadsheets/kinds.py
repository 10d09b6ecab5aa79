"""Guesses whether a table holds skills, the party or NPCs. An unsure case gets no guess."""

import re
from pathlib import PurePath

from campaigns.models.base import NAME_LENGTH

from . import cells
from .choices import NPCS, PARTY, SKILLS
from .columns import ACTIONS, CREATURE_HEADINGS, NAME, NPC, PARTY_HEADINGS, PRIMARY, SKILL, Column
from .existing import Existing
from .guessing import NUMBER_FIELDS, guess_columns, has_own_headings, looks_like_scores, names_attributes
from .tables import Table

# Headings, and words in the name of a file or sheet, that tell a bestiary from a party.
_BESTIARY_COLUMNS = {"cr", "challenge", "challengerating"}
_BESTIARY_TITLES = {"bestiary", "monsters", "creatures", "enemies", "foes", "npcs", "npc", "monster"}
_PARTY_COLUMNS = {"player", "playername"}
_PARTY_TITLES = {"party", "players", "pcs", "heroes"}


def holds_skills(table: Table, existing: Existing) -> bool | None:
    """Say whether the rows are skills; None if that is unsure."""
    as_skills, as_characters = (
        guess_columns(table, existing.columns(kind), existing) for kind in (SKILLS, PARTY)
    )
    if any(cells.word(heading) in PRIMARY.spellings for heading in table.headings):
        return True
    if SKILL in as_skills.values() and NAME not in as_characters.values():
        return True
    primary = next((index for index, column in as_skills.items() if column is PRIMARY), None)
    if any(column.field in NUMBER_FIELDS for column in as_characters.values()):
        return False
    if primary is None:
        # A column headed "Attribute" may give each skill's attribute as a number, so the GM is asked.
        return None if any(cells.squashed(heading) in PRIMARY.likely for heading in table.headings) else False
    return True if names_attributes(table, primary, existing) else None


def party_or_npcs(table: Table, columns: dict[int, Column], file_name: str, existing: Existing) -> str | None:
    """Return PARTY, NPCS, or None if unsure. A wrong guess would show the players a bestiary."""
    name_at = next((index for index, column in columns.items() if column is NAME), None)
    if name_at is None:
        return None
    if any(column.field == NPC.field for column in columns.values()):
        return PARTY
    headings, name = set(map(cells.squashed, table.headings)), cells.squashed(table.headings[name_at])
    if name in CREATURE_HEADINGS or headings & _BESTIARY_COLUMNS:
        return NPCS
    if name in PARTY_HEADINGS:
        return PARTY
    title = set(re.findall("[a-z]+", (table.sheet.name or PurePath(file_name).stem).casefold()))
    is_party = title & _PARTY_TITLES or headings & _PARTY_COLUMNS
    is_bestiary = title & _BESTIARY_TITLES or any(
        column.field == ACTIONS.field for column in columns.values()
    )
    if is_party and is_bestiary:
        return None
    if is_bestiary:
        return NPCS
    if is_party:
        return PARTY
    strangers = {cells.key(table.cell(row, name_at)[:NAME_LENGTH]) for row in table.rows}
    strangers -= {cells.key(each.name) for each in existing.characters if not each.is_npc}
    if any(cells.key(each.name) in strangers for each in existing.characters):
        # A row has an NPC's name. It may mean that NPC, or a new party member with the same name.
        return None
    return PARTY if not strangers or _is_documented(table, columns) else None


def _is_documented(table: Table, columns: dict[int, Column]) -> bool:
    """Say whether a table has the documented layout of a party, and shows no sign of being a bestiary."""
    columns = {index: column for index, column in columns.items() if not column.is_prose}
    others = [index for index, heading in enumerate(table.headings) if heading and index not in columns]
    scores = [index for index, column in columns.items() if column.field == "scores"]
    is_plain = has_own_headings(table, columns) and not any(looks_like_scores(table, at) for at in scores)
    return is_plain and (len(columns) > 1 or not others)
