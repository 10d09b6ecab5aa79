"""What can still be done about a character's latest roll: a late hero point, or damage."""

from collections.abc import Iterable
from typing import Any

from django.db.models import OuterRef, QuerySet, Subquery

from campaigns.compiled import compiled
from campaigns.models import Character
from rolls.log.visibility import Viewer, readable, since_hidden, visible
from rolls.models import ROLL_KINDS, Entry


def latest_rolls(viewer: Viewer, characters: Iterable[Character]) -> list[Entry]:
    """Each character's latest roll that the viewer knows of, if they can also read it."""
    ids = _latest_ids(viewer, [character.pk for character in characters])
    return _readable(viewer, [pk for (pk,) in ids if pk])


def is_latest(viewer: Viewer, entry: Entry) -> bool:
    return not _rolls(viewer).filter(character=entry.character_id, number__gt=entry.number).exists()


def _rolls(viewer: Viewer) -> QuerySet[Entry]:
    return (visible(viewer) | since_hidden(viewer)).filter(kind__in=ROLL_KINDS, voided=False)


@compiled
def _latest_ids(viewer: Viewer, character_ids: list[str]) -> QuerySet[Character, Any]:
    newest = _rolls(viewer).filter(character=OuterRef("pk")).order_by("-number").values("pk")[:1]
    return Character.objects.filter(pk__in=character_ids).order_by().values_list(Subquery(newest))


@compiled
def _readable(viewer: Viewer, entry_ids: list[str]) -> QuerySet[Entry]:
    return readable(viewer).filter(pk__in=entry_ids).select_related("character", "call", "challenge")
