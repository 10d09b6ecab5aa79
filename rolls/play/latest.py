"""A character's latest roll, which alone can take a late hero point or be followed by damage."""

from django.db.models import QuerySet

from campaigns.compiled import compiled
from campaigns.models import Character
from rolls.log.visibility import Viewer, can_read, since_hidden, visible
from rolls.models import ROLL_KINDS, Entry


def latest_roll(viewer: Viewer, character: Character) -> Entry | None:
    """Find the character's latest roll that the viewer knows of, if they can also read it."""
    latest = next(iter(_newest_roll(character.pk)), None)
    if latest and not can_read(viewer, latest):
        latest = _rolls(viewer).filter(character=character).order_by("-number").first()
    if latest is None or not can_read(viewer, latest):
        return None
    latest.character = character
    return latest


@compiled
def _newest_roll(character_id: str) -> QuerySet[Entry]:
    rolls = Entry.objects.filter(character=character_id, kind__in=ROLL_KINDS, voided=False)
    return rolls.select_related("call", "challenge").order_by("-number")[:1]


def is_latest(viewer: Viewer, entry: Entry) -> bool:
    return not _rolls(viewer).filter(character=entry.character_id, number__gt=entry.number).exists()


def _rolls(viewer: Viewer) -> QuerySet[Entry]:
    return (visible(viewer) | since_hidden(viewer)).filter(kind__in=ROLL_KINDS, voided=False)
