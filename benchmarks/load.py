"""Rolls and streams under load."""

import asyncio
import time
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass

from tests.real_server import Server

from .cast import Table
from .ledger import Ledger
from .phones import Party, connect, disconnect
from .servers import processes, resident_kb

IN_FLIGHT = 100
# Between one roll and the next, when latency is measured: the server is idle at each tap.
PAUSE = 0.01


async def rolls_a_second(parties: Sequence[Party], seconds: float, in_flight: int = IN_FLIGHT) -> float:
    """Have the tables roll in turn, and time them until the last roll that was begun has reached everyone."""
    started, waiting, delivered = time.perf_counter(), deque(parties), 0

    async def keep_rolling() -> None:
        nonlocal delivered
        while time.perf_counter() - started < seconds:
            party = waiting.popleft()
            arrived = await party.roll() is not None
            delivered += arrived
            waiting.append(party)

    await asyncio.gather(*(keep_rolling() for _ in range(min(in_flight, len(parties)))))
    return delivered / (time.perf_counter() - started)


async def latencies(party: Party, count: int) -> list[float]:
    """Return the milliseconds from each tap to the last viewer."""
    found = []
    for _ in range(count):
        await asyncio.sleep(PAUSE)
        if seconds := await party.roll():
            found.append(1000 * seconds)
    return found


@dataclass(frozen=True)
class StreamCost:
    streams: int
    kb_each: float
    threads: int
    # Descriptors other than the streams' own sockets: a database connection would be one.
    files: int


async def stream_cost(server: Server, tables: Sequence[Table], streams: int) -> StreamCost:
    """Measure idle streams. Use a new server, which has no freed memory for them to hide in."""
    seats = len(tables[0].seats)
    warm = [Party(server.port, table, Ledger()) for table in tables[:5]]
    idle = [Party(server.port, tables[n % len(tables)], Ledger()) for n in range(-(-streams // seats))]
    [process], streams = processes(server), len(idle) * seats
    await connect(warm)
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
