"""Evenings and streams under load."""

import asyncio
import time
from collections.abc import Sequence
from dataclasses import dataclass

from tests.real_server import Server

from .cast import Table
from .evening import SCENES, no_pause
from .ledger import Ledger
from .phones import Party, connect, disconnect
from .servers import processes, resident_kb

# Seconds to wait before a tap whose latency is measured, so that the server is idle.
PAUSE = 0.01


async def play_at_once(parties: Sequence[Party], turn: int) -> tuple[int, float]:
    """Have every table play its next scene without pause. Return the moves made and the seconds taken."""
    started = time.perf_counter()
    scenes = (SCENES[(turn + place) % len(SCENES)](party, no_pause) for place, party in enumerate(parties))
    moves = sum(seconds is not None for scene in await asyncio.gather(*scenes) for seconds in scene)
    return moves, time.perf_counter() - started


async def play_alone(party: Party, turn: int) -> list[float]:
    """Have one table play its next scene. Return the milliseconds from each tap to the last page."""
    times = await SCENES[turn % len(SCENES)](party, lambda: asyncio.sleep(PAUSE))
    return [1000 * seconds for seconds in times if seconds]


@dataclass(frozen=True)
class StreamCost:
    streams: int
    kb_each: float
    threads: int
    # Descriptors other than the streams' own sockets: a database connection would be one.
    files: int


async def stream_cost(server: Server, tables: Sequence[Table], streams: int) -> StreamCost:
    """Measure idle streams with boards. Use a new server: an old one has freed memory to reuse."""
    seats = len(tables[0].seats)
    warm = [Party(server.port, table, Ledger()) for table in tables[:12] * 2]
    idle = [Party(server.port, tables[n % len(tables)], Ledger()) for n in range(-(-streams // seats))]
    [process], streams = processes(server), len(idle) * seats
    # Threads start, and open the database, only when there is work for them.
    await asyncio.gather(*(phone.listen() for party in warm for phone in party.phones))
    kb, threads, files = resident_kb(server), process.num_threads(), process.num_fds()
    await connect(idle)
    cost = StreamCost(
        streams,
        (resident_kb(server) - kb) / streams,
        process.num_threads() - threads,
        process.num_fds() - files - streams,
    )
    disconnect([*warm, *idle])
    return cost
