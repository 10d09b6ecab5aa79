"""Who was in the last round, and what a hit offers."""

from django.db.models import QuerySet, Subquery

from campaigns.models import Weapon
from rolls.models import Audience, Entry, Kind, Round
from rolls.play.visit import Visit
from rolls.rules.ruleset import Ruleset, provided
from rolls.rules.values import FAILURES


def weapons_for_hit(visit: Visit, entry: Entry) -> list[Weapon]:
    """The weapons whose damage this roll offers. With no target, any roll that did not fail is a hit."""
    if entry.kind != Kind.CHECK or entry.voided or entry.outcome in FAILURES or not entry.character_id:
        return []
    skill = visit.catalog.skills.get(entry.skill_id or "")
    if skill is None:
        return []
    weapons = visit.weapons[entry.character_id]
    return [each for each in weapons if each.is_used_with(skill)]


def fought_before(current: Round) -> set[str]:
    """The ids of the characters who took part in the previous round of this fight."""
    return set(_previous_entries(current).values_list("character", flat=True))


def unseen_before(current: Round) -> set[str]:
    """The ids of the NPCs whom the GM kept out of the order that players saw in the previous round."""
    hidden = _previous_entries(current).filter(kind=Kind.INITIATIVE, audience=Audience.GM, voided=False)
    return set(hidden.filter(character__is_npc=True).values_list("character", flat=True))


def _previous_entries(current: Round) -> QuerySet[Entry]:
    """Find the entries of the round before.

    By the log's numbers, since the clock may have been set back between one fight and the next.
    """
    if current.number == 1:
        return Entry.objects.none()
    starts = Entry.objects.filter(campaign_id=current.campaign_id, kind=Kind.ROUND, outcome="")
    previous = starts.filter(round__isnull=False).exclude(round=current).order_by("-number")
    return Entry.objects.filter(round=Subquery(previous.values("round")[:1]))


def critical_damage(ruleset: Ruleset) -> str:
    """Such as "Fluke: maximum damage"."""
    return f"{ruleset.critical_name}: {provided(ruleset.damage).critical_effect}"
