"""Converts between the health that the rules work on and the rows that store it."""

from collections.abc import Iterable
from typing import Any, cast

from django.db.models import QuerySet

from campaigns.models import Character
from rolls.models import Wound
from rolls.models.wounds import LANDING_ORDER
from rolls.rules.health import Change, Health, replayed

_LAST_POSITIONS = Wound.objects.order_by("-position").values_list("position", flat=True)


def health_of(character: Character) -> Health:
    return Health(
        full=character.health,
        now=character.health_now,
        temporary=character.temporary_health,
        mark=cast(Any, character.mark),
        successes=character.death_successes,
        failures=character.death_failures,
    )


def save_health(character: Character, health: Health) -> None:
    character.health_lost = health.full - health.now
    character.temporary_health = health.temporary
    character.mark = health.mark
    character.death_successes, character.death_failures = health.successes, health.failures
    character.save(update_fields=Character.HEALTH_FIELDS)


def standing_wounds(character_id: str) -> QuerySet[Wound, Any]:
    """List the character's wounds that count, in the order in which they landed.

    They come as named tuples, since a long career leaves thousands.
    """
    wounds = Wound.objects.filter(character=character_id, entry__voided=False).order_by(*LANDING_ORDER)
    return wounds.values_list("full", "sort", "amount", "share", "armour", "dying", named=True)


def health_after(wounds: Iterable[Any], full: int) -> Health:
    """Replay rows of `standing_wounds`."""
    return replayed(((full_then, Change(*change)) for full_then, *change in wounds), full)


def next_position(character: Character) -> int:
    return (_LAST_POSITIONS.filter(character=character.pk).first() or 0) + 1
