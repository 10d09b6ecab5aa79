"""Counting a long log once: each visit adds only what is new to a stored subtotal."""

from contextlib import suppress

import msgspec
from django.db import DatabaseError
from django.db.models import QuerySet

from campaigns.support.writing import writing
from rolls.models import Entry, Subtotal
from rolls.models.log import last_number
from rolls.play.visit import Visit

from .counting import Sums

# This many of the latest entries are always counted afresh, since a GM mostly fixes recent rolls.
RECENT = 300


def running_sums(visit: Visit, entries: QuerySet[Entry], character_id: str) -> Sums:
    """Return the stored sums plus the entries that are newer.

    `entries` are all the entries that count for the viewer. An empty `character_id` means every character.
    """
    scope = f"{'gm' if visit.viewer.is_gm else visit.viewer.member_id} {character_id}"
    # Read the log's end first, so that a fix made during the counting is numbered above `seen`.
    end = last_number(visit.campaign.pk)
    sums, through = _stored(visit, scope)
    if end - through >= 2 * RECENT:
        sums.add(visit, entries.filter(number__lte=end - RECENT), after=through)
        through = end - RECENT
        row = {"through": through, "seen": end, "sums": msgspec.msgpack.encode(sums)}
        # On a full disk the subtotal can't be saved, but the page is still worth showing.
        with suppress(DatabaseError), writing(visit.campaign):
            Subtotal.objects.update_or_create(row, campaign=visit.campaign, scope=scope)
    sums.add(visit, entries, after=through)
    return sums


def _stored(visit: Visit, scope: str) -> tuple[Sums, int]:
    """Return the stored sums and the number of the last entry that they cover.

    The sums are empty if one of their rolls has changed since. Every change appends an entry that redraws the
    roll.
    """
    for row in Subtotal.objects.filter(campaign=visit.campaign, scope=scope):
        if not visit.campaign.entries.filter(number__gt=row.seen, redraws__number__lte=row.through).exists():
            return msgspec.msgpack.decode(row.sums, type=Sums), row.through
    return Sums(), 0
