"""Who is in reserve: away because nobody has picked them. A migration and imports use this too."""

from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet

from campaigns.models import absences
from rolls.models import ROLL_KINDS, Audience

_WAS_OPEN = Q(audience=Audience.EVERYONE) | Q(hidden_from=Audience.EVERYONE)


def update_reserves(characters: QuerySet[Any], entries: QuerySet[Any]) -> bool:
    """Move one campaign's characters into or out of reserve, and return whether anyone moved."""
    open_rolls = entries.filter(_WAS_OPEN, kind__in=ROLL_KINDS, character=OuterRef("pk"))
    party = (
        characters.filter(is_npc=False, retired=False)
        .only("campaign", "player", "is_kept_in_party", "absences")
        .annotate(has_rolled=Exists(open_rolls))
    )
    has_players = any(each.player_id for each in party)
    moved = []
    for each in party:
        is_spare = has_players and not (each.player_id or each.is_kept_in_party or each.has_rolled)
        if is_spare != absences.is_open_ended(each.absences):
            before = each.absences
            each.absences = absences.leaving(before, None) if is_spare else absences.returning(before)
            moved.append(each)
    characters.bulk_update(moved, ["absences"])
    return bool(moved)
