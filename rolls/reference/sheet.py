"""A character's sheet, made for reading. Its totals need the rules, so it can't be in `campaigns`."""

from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET

from campaigns.access import controlled_character, for_members, sheet_lock
from campaigns.models import Character, Member
from campaigns.sheets.items import saved_lists
from campaigns.sheets.services import may_give_back
from rolls.party.panel import Pad
from rolls.play.visit import Visit


@dataclass(frozen=True)
class TrainedSkill:
    name: str
    level: int
    total: int


@require_GET
@for_members
def character_sheet(request: HttpRequest, member: Member, character_id: str) -> HttpResponse:
    visit, character = Visit(member), controlled_character(member, character_id)
    context = {
        "member": member,
        "character": character,
        "shows_hero_points": visit.ruleset.hero_points and (character.hero_points or not character.is_npc),
        "conditions": Pad(visit, character).conditions,
        "scores": [(row, character.scores.get(pk, 0)) for pk, row in visit.catalog.attributes.items()],
        "skills": _trained_skills(visit, character),
        "item_lists": saved_lists(member, character),
        "text": getattr(character, character.prose_field),
        "lock": sheet_lock(member),
        "may_give_back": may_give_back(member, character),
    }
    return render(request, "rolls/reference/sheet.html", context)


def _trained_skills(visit: Visit, character: Character) -> list[TrainedSkill]:
    return [
        TrainedSkill(skill.name, character.levels[skill.pk], visit.total(character, skill))
        for skill in visit.trained_skills(character)
    ]
