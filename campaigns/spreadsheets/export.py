"""Writes skills and characters in the layout that the import reads."""

from collections.abc import Iterable, Iterator, Sequence

from django.db.models import Manager

from campaigns.models import Attribute, Campaign, Character, Skill
from campaigns.skills.catalog import catalog_of

from . import weapons
from .columns import Column, character_columns, skill_columns
from .numbers import Level
from .safe_csv import CellValues, csv_chunks

KINDS = ("skills", "characters")
FORMS = ("csv", "xlsx")


def export_table(campaign: Campaign, kind: str, form: str) -> bytes:
    if kind == "skills":
        rows = _rows(skill_columns(campaign), campaign.skills.select_related("primary", "secondary"))
    else:
        characters = campaign.characters.filter(is_copy=False).prefetch_related(
            "weapons__skill", "weapons__save_skill", "weapons__save_attribute"
        )
        rows = _rows(character_columns(campaign, catalog_of(campaign)), characters)
    if form == "csv":
        return b"".join(csv_chunks(rows))
    from .xlsx_writing import write_workbook

    return write_workbook(kind.capitalize(), rows)


def _rows(columns: Sequence[Column], rows: Iterable[Skill | Character]) -> Iterator[CellValues]:
    columns = [column for column in columns if column.is_own]
    yield [column.heading for column in columns]
    for row in rows:
        yield [_cell(column, column.get(row)) if _is_shown(column, row) else None for column in columns]


def _is_shown(column: Column, row: Skill | Character) -> bool:
    """A sheet shows either notes or a description. The other text may be left from before a move."""
    return not (isinstance(row, Character) and column.is_prose) or column.field == row.prose_field


def _cell(column: Column, value: object) -> object:
    if isinstance(value, Manager):
        return weapons.write(value.all()) or None
    if column.write:
        return column.write(value) or None
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, Attribute):
        return value.name
    if isinstance(value, Level):
        return str(value) if value.offset else value.number or None
    return None if value == "" or column.is_unset(value) else value
