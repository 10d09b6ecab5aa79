"""Saves a file of skills or characters: all of it or none."""

from collections.abc import Iterator
from typing import Any

from django.db.models import TextField
from django.db.models.functions import Cast

from campaigns.models import Attribute, Campaign, Character, Member, Skill, Weapon
from campaigns.models.characters import deal_dice_colours
from campaigns.skills.catalog import catalog_changed
from campaigns.support.limits import FIGHT_RANGES
from campaigns.support.news import report_retirement
from campaigns.support.ready_rows import ReadyRows
from campaigns.support.signals import full_health_changed, sheet_changed
from campaigns.support.writing import writing

from .choices import SKILLS, Choices
from .columns import SKILL_COLUMNS
from .opening import Spreadsheet
from .plan import ImportPlan

_JSON = ("scores", "levels", "offsets", "counters")
_SAVE = ("save_skill", "save_attribute", "save_target", "save_share")
_SAVED: dict[Any, list[str]] = {
    Skill: [column.field for column in SKILL_COLUMNS if column.is_own],
    Character: [
        *_JSON,
        "hero_points",
        "retired",
        "is_npc",
        "attacks_a_turn",
        *FIGHT_RANGES,
        *Character.prose_fields(),
    ],
    Weapon: ["skill", "lost_skill", "kind", "formula", "thrusts", "effect", "to_hit", *_SAVE],
}


def import_file(
    *,
    campaign: Campaign,
    file: Spreadsheet,
    choices: list[Choices],
    by: Member | None = None,
    previewed: str | None = None,
) -> tuple[ImportPlan, bool]:
    """Import a file. Return the plan, and whether it was saved.

    The plan is saved only if it has no problems or questions, and its fingerprint equals `previewed` (if
    given). Planning can take seconds, so the campaign is locked only for saving. If the campaign changed
    during planning, the plan is made again.
    """
    while True:
        snapshot = _snapshot(campaign)
        plan = ImportPlan(campaign, file, choices)
        if not plan.is_ready or previewed not in (None, plan.fingerprint):
            return plan, False
        rows = list(_ready_rows(plan))
        with writing(campaign):
            if _snapshot(campaign) == snapshot and plan.is_allowed_by_play():
                _save(plan, rows, by)
                return plan, True


def _snapshot(campaign: Campaign) -> object:
    """Read every stored value that a plan depends on, to detect changes. JSON is left unparsed for speed."""
    unparsed = [Cast(name, TextField()) for name in _JSON]
    plain = ["pk", "name", "player", *(name for name in _SAVED[Character] if name not in _JSON)]
    weapons = Weapon.objects.filter(character__campaign=campaign).order_by()
    return (
        Campaign.objects.values_list("catalog_stamp").get(pk=campaign.pk),
        set(campaign.characters.filter(is_copy=False).order_by().values_list(*plain, *unparsed)),
        set(weapons.values_list("pk", "name", *_SAVED[Weapon])),
    )


def _ready_rows(plan: ImportPlan) -> Iterator[ReadyRows]:
    yield ReadyRows(Attribute, plan.new_attributes)
    for section in plan.sections:
        model = Skill if section.kind == SKILLS else Character
        yield ReadyRows(model, [each.row for each in section.changes], _SAVED[model])
    yield ReadyRows(Weapon, plan.weapon_changes.changed, _SAVED[Weapon])


def _save(plan: ImportPlan, rows: list[ReadyRows], by: Member | None) -> None:
    campaign = plan.campaign
    was_retired = dict(campaign.characters.values_list("pk", "retired"))
    full_health = campaign.characters.order_by().values_list("pk", "health")
    before = dict(full_health.all())
    for each in rows:
        each.save()
    resized = {pk: before[pk] for pk, full in full_health.all() if before.get(pk, full) != full}
    full_health_changed.send(Character, before=resized, by=by)
    deal_dice_colours(campaign.pk)
    for row in (change.row for change in plan.changes):
        if isinstance(row, Character) and was_retired.get(row.pk, row.retired) != row.retired:
            campaign.characters.filter(pk=row.pk).update(retired_by_player=False)
            report_retirement(by, row)
    if plan.changes:
        catalog_changed(campaign)
        npc, *others = _only_npcs(plan) or [None]
        sheet_changed.send(Campaign, campaign=campaign, character=npc, others=others, by=by)


def _only_npcs(plan: ImportPlan) -> list[Character | None]:
    """List the changed NPCs if the file changes nothing else, in which case players must get no update."""
    rows = [each.row for each in plan.changes]
    npcs: list[Character | None] = [each for each in rows if isinstance(each, Character) and each.is_npc]
    return npcs if len(npcs) == len(rows) and not plan.new_attributes and not plan.moved else []
