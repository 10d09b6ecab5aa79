"""What can still be done about a character's latest roll: a late hero point, or damage."""

from collections.abc import Iterable
from typing import Any

from django.db.models import OuterRef, QuerySet, Subquery

from campaigns.compiled import compiled
from campaigns.models import Character, Weapon

from ..models import ROLL_KINDS, Audience, Call, Challenge, Entry, Kind
from ..record import Record
from ..rules.values import FAILURES, Outcome
from ..scene import Scene
from ..visibility import Viewer, readable, since_hidden, visible
from .calls import OPPOSED


def latest_rolls(viewer: Viewer, characters: Iterable[Character]) -> list[Entry]:
    """Each character's latest roll that the viewer knows of, if they can also read it."""
    ids = _latest_ids(viewer, [character.pk for character in characters])
    return _readable(viewer, [pk for (pk,) in ids if pk])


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
    too_late = (entry.call and _call_moved_on(entry.call, entry)) or _challenge_moved_on(entry)
    return f"Too late: {too_late}." if too_late else ""


def _call_moved_on(call: Call, answer: Entry) -> str:
    if call.mode in OPPOSED and (call.closed or _revealed_since(call.pk, answer.number)):
        return "the contest is over"
    if call.closed:
        return "the call was cancelled"
    return "the obstacle was reset" if call.has_forgotten(answer) else ""


def _challenge_moved_on(attempt: Entry) -> str:
    challenge = attempt.challenge
    if challenge is None:
        return ""
    if challenge.state == Challenge.State.CLOSED:
        return "the challenge was closed"
    return "the challenge has had another attempt" if _next_attempt(challenge.pk, attempt.number) else ""


def weapons_for_hit(scene: Scene, entry: Entry) -> list[Weapon]:
    """The weapons whose damage this roll offers. With no target, any roll that did not fail is a hit."""
    if entry.kind != Kind.CHECK or entry.voided or entry.outcome in FAILURES or not entry.character_id:
        return []
    skill = scene.catalog.skills.get(entry.skill_id or "")
    if skill is None:
        return []
    weapons = scene.weapons[entry.character_id]
    return [each for each in weapons if each.is_used_with(skill)]


def _rolls(viewer: Viewer) -> QuerySet[Entry]:
    return (visible(viewer) | since_hidden(viewer)).filter(kind__in=ROLL_KINDS, voided=False)


@compiled
def _latest_ids(viewer: Viewer, character_ids: list[str]) -> QuerySet[Character, Any]:
    newest = _rolls(viewer).filter(character=OuterRef("pk")).order_by("-number").values("pk")[:1]
    return Character.objects.filter(pk__in=character_ids).order_by().values_list(Subquery(newest))


@compiled
def _readable(viewer: Viewer, entry_ids: list[str]) -> QuerySet[Entry]:
    return readable(viewer).filter(pk__in=entry_ids).select_related("character", "call", "challenge")


@compiled
def _next_attempt(challenge_id: str, after: int) -> QuerySet[Entry, Any]:
    attempts = Entry.objects.filter(challenge=challenge_id, kind__in=ROLL_KINDS, voided=False)
    return attempts.filter(number__gt=after).values_list("number")[:1]


def _revealed_since(call_id: str, after: int) -> bool:
    """An outcome that was later withdrawn counts, since everyone has seen what they had to beat."""
    return Entry.objects.filter(call=call_id, kind=Kind.CONTEST, number__gt=after).exists()
