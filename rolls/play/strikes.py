"""Stores each attack as a `Strike` until its damage is rolled or declined."""

from datetime import timedelta

from django.db.models import Q
from django.utils import timezone

from campaigns.models import Character, Weapon
from rolls.models import Entry, Kind, Strike
from rolls.rules.values import SUCCESSES

# Every roll reads the strikes, and outside a fight nothing else clears them. So they expire, and each
# character has only so many.
EXPIRES_AFTER = timedelta(days=1)
MOST_PER_CHARACTER = 10
MOST_READ = 200
# With no target, any roll that did not fail is a hit.
_NO_MISS = ["", *map(str, SUCCESSES)]
_STANDING = Strike.objects.filter(owed=True, entry__voided=False, entry__outcome__in=_NO_MISS)


def save_strike(entry: Entry, foe: Character | None, weapon: Weapon | None = None, *, in_fight: bool) -> None:
    if not in_fight:
        strikes = Strike.objects.filter(campaign=entry.campaign_id)
        # Each audience has its own limit, so that a secret attack never pushes out a player's offer.
        alike = strikes.filter(entry__character=entry.character_id, entry__audience=entry.audience)
        spare = alike.order_by("-created").values("pk")[MOST_PER_CHARACTER - 1 :]
        strikes.filter(Q(created__lt=timezone.now() - EXPIRES_AFTER) | Q(pk__in=spare)).delete()
    Strike.objects.create(
        campaign_id=entry.campaign_id, entry=entry, foe=foe, weapon=weapon, in_fight=in_fight
    )


def set_strikes_aside(campaign_id: str) -> None:
    """End every offer of damage as a fight ends. Keep those of the fight's hits, in case it is reopened."""
    strikes = Strike.objects.filter(campaign=campaign_id)
    strikes.exclude(in_fight=True, owed=True, entry__kind=Kind.CHECK).delete()
    strikes.update(owed=False)


def bring_back_strikes(campaign_id: str) -> None:
    Strike.objects.filter(campaign=campaign_id, in_fight=True).update(owed=True)


def forget_fights_strikes(campaign_id: str) -> None:
    Strike.objects.filter(campaign=campaign_id, in_fight=True).delete()


def owed_strikes(campaign_id: str) -> list[Strike]:
    """List the hits and the secret damage that have not been dealt with, newest first."""
    newest = _STANDING.filter(campaign=campaign_id).order_by("-entry__number").values_list("pk", flat=True)
    # Every roll runs this and usually finds nothing. A query for ids is built in a third of the time.
    ids = list(newest[:MOST_READ])
    if not ids:
        return []
    links = ("entry__character", "foe")
    unused = ("entry__search_text", *Character.prose_fields(*links))
    strikes = Strike.objects.filter(pk__in=ids).select_related(*links).defer(*unused)
    return sorted(filter(_is_unexpired, strikes), key=lambda each: -each.entry.number)


def owed_strike(entry: Entry) -> Strike | None:
    for strike in filter(_is_unexpired, _STANDING.filter(entry=entry).select_related("foe")):
        strike.entry = entry
        return strike
    return None


def _is_unexpired(strike: Strike) -> bool:
    return strike.in_fight or timezone.now() - strike.created < EXPIRES_AFTER
