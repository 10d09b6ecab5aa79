"""What can still be done about a character's latest roll: a late hero point, or damage."""

from collections.abc import Iterable

from django.db.models import OuterRef, QuerySet, Subquery

from campaigns.models import Character, Weapon

from ..models import ROLL_KINDS, Audience, Entry, Kind
from ..record import Record
from ..rules.values import FAILURES, Outcome
from ..scene import Scene
from ..visibility import Viewer, readable, visible
from .calls import OPPOSED


def latest_rolls(viewer: Viewer, characters: Iterable[Character]) -> QuerySet[Entry]:
    """Each character's latest roll that the viewer knows of, if they can also read it."""
    newest = _rolls(viewer).filter(character=OuterRef("pk")).order_by("-number").values("pk")[:1]
    owners = Character.objects.filter(pk__in=[character.pk for character in characters])
    ids = list(owners.values_list(Subquery(newest), flat=True))
    return readable(viewer).filter(pk__in=[pk for pk in ids if pk]).select_related("character", "call")


def is_latest(viewer: Viewer, entry: Entry) -> bool:
    return not _rolls(viewer).filter(character=entry.character_id, number__gt=entry.number).exists()


def late_hero_refusal(scene: Scene, entry: Entry) -> str:
    """Why the character's latest roll can't take a hero die any more, or nothing if it can."""
    check = Record.load(entry.record).check if entry.kind == Kind.CHECK else None
    if check is None or not scene.has("hero"):
        return "A hero point can only be spent on a check."
    if entry.voided or entry.audience == Audience.GM:
        return "A hero point can't be spent on this roll."
    if entry.outcome == Outcome.BODGE:
        return "A bodge stands: a hero point must be declared beforehand to prevent one."
    if check.hero:
        return "This roll already had a hero die."
    if entry.call and entry.call.mode in OPPOSED and entry.call.closed:
        return "Too late: the contest is over."
    later_attempts = _rolls(scene.viewer).filter(challenge=entry.challenge_id, number__gt=entry.number)
    if entry.challenge_id and later_attempts.exists():
        return "Too late: the challenge has had another attempt."
    return ""


def weapons_for_hit(scene: Scene, entry: Entry) -> list[Weapon]:
    """The weapons whose damage this roll offers. With no target, any roll that did not fail is a hit."""
    if entry.kind != Kind.CHECK or entry.voided or entry.outcome in FAILURES or not entry.character_id:
        return []
    skill = scene.catalog.skills.get(entry.skill_id or "")
    if skill is None:
        return []
    weapons = scene.weapons[entry.character_id]
    return [each for each in weapons if each.skill_id == skill.pk or (each.skill_id is None and skill.use)]


def _rolls(viewer: Viewer) -> QuerySet[Entry]:
    return visible(viewer).filter(kind__in=ROLL_KINDS, voided=False)
