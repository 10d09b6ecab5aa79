"""Who is in reserve: away because nobody has picked them. A migration and imports use this too."""

from typing import Any

from django.db.models import Q, QuerySet

from campaigns.models import absences
from rolls.models import ROLL_KINDS, Audience

_WAS_OPEN = Q(audience=Audience.EVERYONE) | Q(hidden_from=Audience.EVERYONE)


def update_reserves(characters: QuerySet[Any], entries: QuerySet[Any]) -> list[str]:
    """Move one campaign's characters into or out of reserve, and return the ids of those who moved."""
    party = characters.filter(is_npc=False, retired=False).only("player", "is_kept_in_party", "absences")
    has_players = any(each.player_id for each in party)
    open_rolls = entries.filter(_WAS_OPEN, kind__in=ROLL_KINDS)
    moved = []
    for each in party:
        is_spare = has_players and not (each.player_id or each.is_kept_in_party)
        is_spare = is_spare and not open_rolls.filter(character=each.pk).exists()
        if is_spare != absences.is_open_ended(each.absences):
            changed = absences.leaving(each.absences, None) if is_spare else absences.returning(each.absences)
            characters.filter(pk=each.pk).update(absences=changed)
            moved.append(each.pk)
    return moved
