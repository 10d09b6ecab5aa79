"""Searches in a short log and a long one, which share a database and take turns."""

import random
import time
from collections import defaultdict
from itertools import accumulate
from string import ascii_lowercase

from django.db import connection, transaction

from rolls.models import Entry, Passage
from tests.real_server import Server

from ..cast import Table
from ..ledger import Ledger
from ..phones import Party, disconnect
from ..seed.years import campaign_with

LONG_LOG = 100_000
REPEATS = 15
SEARCHES = {
    "A word that is nowhere": "zeppelin",
    "A common word": "harbour",
    "Two common words that no card has together": "harbour+cellar",
    "Parts of those two words": "harb+cell",
}
VOCABULARY = 3000


async def measure(server: Server, table: Table) -> dict[str, object]:
    tables = [table, server.call(campaign_with, LONG_LOG)]
    parties = [Party(server.port, each, Ledger()) for each in tables]
    found = await _compare(parties, "")
    server.call(vary)
    found |= await _compare(parties, ", varied")
    disconnect(parties)
    return found


async def _compare(parties: list[Party], note: str) -> dict[str, object]:
    first = [await _time(party, "anything") for party in parties]
    found: dict[str, object] = {f"The first, with no index yet{note}": _side_by_side(*first)}
    for name, words in SEARCHES.items():
        times = defaultdict(list)
        for party in parties * REPEATS:
            times[party.table.id].append(await _time(party, words))
        found[name + note] = _side_by_side(*map(min, times.values()))
    return found


async def _time(party: Party, words: str) -> float:
    started = time.perf_counter()
    await party.players[0].get(f"{party.table.url('history')}?q={words}")
    return 1000 * (time.perf_counter() - started)


def _side_by_side(short: float, long: float) -> str:
    return f"{short:,.0f}, {long:,.0f} (×{long / short:.1f})"


def vary() -> None:
    """Give a third of all entries six made-up words, of which a few are common and most are rare."""
    luck = random.Random(0)
    words = ["".join(luck.choices(ascii_lowercase, k=luck.randint(2, 8))) for _ in range(VOCABULARY)]
    weights = list(accumulate(1 / rank for rank in range(1, VOCABULARY + 1)))
    ids = list(Entry.objects.order_by("campaign", "number").values_list("pk", flat=True))
    said = [(" ".join(luck.choices(words, cum_weights=weights, k=6)), pk) for pk in ids[::3]]
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.executemany(f"UPDATE {Entry._meta.db_table} SET words = %s WHERE id = %s", said)
        Passage.objects.all().delete()
    if connection.vendor == "postgresql":
        connection.cursor().execute("VACUUM ANALYZE")
