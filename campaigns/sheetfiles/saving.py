"""Saves a file of skills or characters: all of it or none."""

from typing import Any

from ..catalog import catalog_changed
from ..limits import FIGHT_RANGES
from ..models import Attribute, Campaign, Character, Member, Skill
from ..services.news import report_cast
from ..signals import sheet_changed
from ..writing import writing
from .columns import SKILL_COLUMNS
from .plan import Plan
from .tables import Table

_SAVED: dict[str, tuple[Any, list[str]]] = {
    "skills": (Skill, [column.field for column in SKILL_COLUMNS]),
    "characters": (Character, ["scores", "levels", "hero_points", "retired", *FIGHT_RANGES]),
}


class StalePreview(Exception):
    """The import would no longer do what its preview said."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan


def import_tables(
    *, campaign: Campaign, tables: list[Table], by: Member | None = None, previewed: str | None = None
) -> Plan:
    with writing(campaign):
        plan = Plan(campaign, tables)
        if previewed not in (None, plan.fingerprint):
            raise StalePreview(plan)
        Attribute.objects.bulk_create(plan.new_attributes)
        was_retired = dict(campaign.characters.values_list("pk", "retired"))
        for section in plan.sections:
            model, fields = _SAVED[section.kind]
            rows = [change.row for change in section.changes]
            model.objects.bulk_create(rows, update_conflicts=True, unique_fields=["id"], update_fields=fields)
        for row in (change.row for change in plan.changes):
            if isinstance(row, Character) and was_retired.get(row.pk, row.retired) != row.retired:
                campaign.characters.filter(pk=row.pk).update(retired_by_player=False)
                report_cast(row)
        if plan.changes:
            catalog_changed(campaign)
            npc, *others = _only_npcs(plan) or [None]
            sheet_changed.send(Campaign, campaign=campaign, character=npc, others=others, by=by)
    return plan


def _only_npcs(plan: Plan) -> list[Character | None]:
    """List the NPCs if the file changes nothing but NPCs, which players' tables must not hear of."""
    rows = [each.row for each in plan.changes]
    npcs: list[Character | None] = [each for each in rows if isinstance(each, Character) and each.is_npc]
    return npcs if len(npcs) == len(rows) and not plan.new_attributes else []
