"""A character's latest roll, which alone can take a late hero point or be followed by damage."""

from collections.abc import Iterable

from django.db.models import OuterRef, QuerySet, Subquery

from campaigns.models import Character
from rolls.log.visibility import Viewer, readable, since_hidden, visible
from rolls.models import ROLL_KINDS, Entry


def latest_rolls(viewer: Viewer, characters: Iterable[Character]) -> list[Entry]:
    """Each character's latest roll that the viewer knows of, if they can also read it."""
    newest = _rolls(viewer).filter(character=OuterRef("pk")).order_by("-number").values("pk")[:1]
    theirs = Character.objects.filter(pk__in=[each.pk for each in characters]).order_by()
    ids = [pk for pk in theirs.values_list(Subquery(newest), flat=True) if pk]
    return list(readable(viewer).filter(pk__in=ids).select_related("character", "call", "challenge"))


def is_latest(viewer: Viewer, entry: Entry) -> bool:
    return not _rolls(viewer).filter(character=entry.character_id, number__gt=entry.number).exists()


def _rolls(viewer: Viewer) -> QuerySet[Entry]:
    return (visible(viewer) | since_hidden(viewer)).filter(kind__in=ROLL_KINDS, voided=False)
