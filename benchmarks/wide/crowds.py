"""Many tables at once, beside a large campaign."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from statistics import median
from typing import Any

from django.urls import reverse

from tests.real_server import Server

from .. import load, servers
from ..cast import Table
from ..ledger import Ledger
from ..phones import Party, connect, disconnect, in_lanes, seconds_for
from ..seed.tables import seat_tables
from .called import Side

TABLES = 100
WORKERS_START_SECONDS = 5


async def measure(server: Server, large: Table) -> dict[str, object]:
    ledger = Ledger()
    parties = [Party(server.port, table, ledger) for table in server.call(seat_tables, TABLES, 6)]
    await connect(parties)
    found: dict[str, object] = {f"Moves/s at {TABLES} tables of 6": await _rate(parties)}
    found |= await _called_checks(server, parties[0])
    found |= await _beside_slow_work(server, parties[1], Party(server.port, large, ledger))
    found[f"{5 * TABLES} phones reconnect, each 3 rolls behind, s"] = await _reconnect(parties)
    disconnect(parties)
    if server.env["DATABASE_URL"]:
        server.restart("--workers", "2")
        # Until both are up, the first would take every connection.
        await asyncio.sleep(WORKERS_START_SECONDS)
        await connect(parties)
        found["Moves/s with two workers"] = await _rate(parties)
        found["Tap to last viewer with two workers, median ms"] = median(
            await load.latencies(parties[1], 100)
        )
        disconnect(parties)
        server.restart()
    return found | {"Deliveries lost or doubled": ledger.faults()}


async def _rate(parties: Sequence[Party]) -> float:
    await asyncio.gather(*(party.roll() for party in parties))
    moves, seconds = await load.play_at_once(parties, 0)
    return moves / seconds


async def _called_checks(server: Server, party: Party) -> dict[str, float]:
    side = Side(server, party)
    await side.play(12)
    return {
        "Called check: GM's tap to the last prompt, median ms": side.prompt_ms,
        "Called check: server CPU from the form to the fifth answer, ms": side.cpu_ms,
    }


async def _beside_slow_work(server: Server, party: Party, large: Party) -> dict[str, object]:
    gm, url = large.gm, large.table.url
    done: dict[str, Any] = {}
    work: dict[str, Callable[[], Awaitable[object]]] = {
        "nothing": lambda: asyncio.sleep(3),
        "statistics": lambda: in_lanes(1, [lambda: gm.get(url("statistics"))] * 3),
        "a campaign export": lambda: gm.get(url("export_campaign")),
        "a CSV export": lambda: gm.get(url("history_csv")),
        "a campaign import": lambda: gm.upload(
            reverse("import_campaign"), "campaign.json.gz", done["a campaign export"].body
        ),
    }
    found: dict[str, object] = {}
    for name, start in work.items():
        job, waits, memory = asyncio.ensure_future(start()), [], [servers.resident_kb(server)]
        while not job.done():
            waits += await load.latencies(party, 3)
            memory.append(servers.resident_kb(server))
        done[name] = job.result()
        found[f"Tap to last viewer beside {name}, median and worst ms"] = (
            f"{median(waits):.1f}, {max(waits):.0f}"
        )
        if "port" in name:
            found[f"Server's growth during {name}, MB"] = (max(memory) - memory[0]) / 1024
    disconnect([large])
    return found


async def _reconnect(parties: Sequence[Party]) -> float:
    """Have every table's players come back at once, catch up, and be sent their boards."""
    phones = [phone for party in parties for phone in party.players]
    for phone in phones:
        phone.hang_up()
    for party in parties:
        for _ in range(3):
            mark = party.ledger.new_mark()
            party.ledger.expect(mark, party.phones)
            await party.players[0].roll(mark)
    return await seconds_for(asyncio.gather(*(phone.listen() for phone in phones)))
