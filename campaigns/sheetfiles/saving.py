"""Saves a file of skills or characters: all of it or none."""

from typing import Any

from ..catalog import catalog_changed
from ..limits import FIGHT_RANGES
from ..models import Attribute, Campaign, Character, Member, Skill, Weapon
from ..services.news import report_cast
from ..signals import sheet_changed
from ..writing import writing
from .choices import SKILLS, Choices
from .columns import SKILL_COLUMNS
from .opening import Spreadsheet
from .plan import Plan

_SAVED: dict[Any, list[str]] = {
    Skill: [column.field for column in SKILL_COLUMNS if column.is_own],
    Character: ["scores", "levels", "hero_points", "retired", "is_npc", *FIGHT_RANGES],
    Weapon: ["skill", "lost_skill", "kind", "count", "sides", "keep", "bonus", "thrusts"],
}


def import_file(
    *,
    campaign: Campaign,
    file: Spreadsheet,
    choices: list[Choices],
    by: Member | None = None,
    previewed: str | None = None,
) -> tuple[Plan, bool]:
    """Return the plan, and whether it was saved. It isn't, unless it is ready and is what was `previewed`."""
    with writing(campaign):
        plan = Plan(campaign, file, choices)
        if not plan.is_ready or previewed not in (None, plan.fingerprint):
            return plan, False
        Attribute.objects.bulk_create(plan.new_attributes)
        was_retired = dict(campaign.characters.values_list("pk", "retired"))
        for section in plan.sections:
            _save(Skill if section.kind == SKILLS else Character, [each.row for each in section.changes])
        _save(Weapon, plan.armoury.changed)
        for row in (change.row for change in plan.changes):
            if isinstance(row, Character) and was_retired.get(row.pk, row.retired) != row.retired:
                campaign.characters.filter(pk=row.pk).update(retired_by_player=False)
                report_cast(row)
        if plan.changes:
            catalog_changed(campaign)
            npc, *others = _only_npcs(plan) or [None]
            sheet_changed.send(Campaign, campaign=campaign, character=npc, others=others, by=by)
    return plan, True


def _save(model: Any, rows: list[Any]) -> None:
    model.objects.bulk_create(rows, update_conflicts=True, unique_fields=["id"], update_fields=_SAVED[model])


def _only_npcs(plan: Plan) -> list[Character | None]:
    """List the NPCs if the file changes nothing but NPCs, which players' tables must not hear of."""
    rows = [each.row for each in plan.changes]
    npcs: list[Character | None] = [each for each in rows if isinstance(each, Character) and each.is_npc]
    return npcs if len(npcs) == len(rows) and not plan.new_attributes and not plan.moved else []
