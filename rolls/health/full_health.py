"""Follows a new full health, whether it came from a sheet or a spreadsheet."""

from collections.abc import Mapping
from copy import copy

from django.db.models import Exists, OuterRef, Q

from campaigns.models import Character, Member
from rolls.log.entries import append
from rolls.models import Audience, Entry, Kind, Wound
from rolls.rules.health import with_full

from .stored import health_of, next_position, save_health


def follow_full_health(before: Mapping[str, int], by: Member | None) -> None:
    """Adjust and log the health of these characters, whose sheets have their new full health already.

    `before` has each character's former full health, by id. Nobody's state changes, so no fight does.
    """
    # Someone whose health has never changed is simply at the new full health.
    has_history = Q(health_lost__gt=0) | Exists(Wound.objects.filter(character=OuterRef("pk")))
    for character in Character.objects.filter(has_history, pk__in=before):
        as_they_were = copy(character)
        as_they_were.health = before[character.pk]
        save_health(character, with_full(health_of(as_they_were), character.health))
        Wound.objects.create(
            entry=_announce(character, by),
            character=character,
            position=next_position(character),
            sort="full",
            amount=character.health,
            full=as_they_were.health,
        )


def _announce(character: Character, by: Member | None) -> Entry:
    numbers = f"is now at {character.health_now} of {character.health} health"
    entry = Entry(
        campaign_id=character.campaign_id,
        kind=Kind.SHEET,
        audience=Audience.GM if character.is_npc else Audience.PRIVATE,
        seat_id=None if character.is_npc else character.player_id,
        author=by,
        character=character,
        who=character.name,
        what=numbers if character.health else "no longer has a number for health",
    )
    return append(entry)
