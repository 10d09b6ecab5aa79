"""The six figures that the product is held to."""

import asyncio
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median, quantiles

import psutil

from tests.real_server import Server, copy_database

from . import ageing, load, servers
from .cast import Table
from .evening import SCENES
from .first_load import first_load
from .ledger import Ledger
from .phones import Party, Phone, SocketPhone, connect, disconnect
from .report import show
from .seed.tables import seat_tables
from .seed.years import campaign_with


@dataclass(frozen=True)
class Effort:
    # Tables that play an evening at the same time.
    tables: int
    # Evenings that one table plays alone.
    evenings: int
    streams: int
    # Times that each request is sent to the young and to the old campaign.
    repeats: int


QUICK = Effort(tables=12, evenings=5, streams=600, repeats=15)
FULL = Effort(tables=100, evenings=10, streams=2000, repeats=101)


@dataclass
class Stack:
    name: str
    port: int
    kind: type[Phone]
    processes: list[psutil.Process]
    ledger: Ledger = field(default_factory=Ledger)
    # The moves and seconds of each turn.
    turns: list[tuple[int, float]] = field(default_factory=list)
    cpu_seconds: float = 0
    latencies: list[float] = field(default_factory=list)

    @property
    def rate(self) -> float:
        moves, seconds = map(sum, zip(*self.turns, strict=True))
        return moves / seconds

    @property
    def cpu_ms_a_move(self) -> float:
        return 1000 * self.cpu_seconds / sum(moves for moves, _ in self.turns)

    async def play_at_once(self, crowd: Sequence[Party], turn: int) -> None:
        before = servers.cpu_seconds_of(self.processes)
        self.turns.append(await load.play_at_once(crowd, turn))
        self.cpu_seconds += servers.cpu_seconds_of(self.processes) - before

    def seat(self, tables: Sequence[Table]) -> list[Party]:
        return [Party(self.port, table, self.ledger, self.kind) for table in tables]


async def measure(folder: Path, effort: Effort) -> dict[str, float]:
    with ExitStack() as stack:
        ours, theirs, young, old = (
            stack.enter_context(servers.tableside(folder / name))
            for name in ("ours", "theirs", "young", "old")
        )
        (lone, tables, first), aged = await asyncio.gather(
            asyncio.to_thread(_set_up_young, ours, theirs, young, effort.tables),
            asyncio.to_thread(_set_up_old, old),
        )
        cost = await load.stream_cost(ours, tables, effort.streams)
        with servers.baseline(theirs) as (port, processes):
            stacks = (
                Stack("Tableside", ours.port, Phone, [psutil.Process(ours.process.pid)]),
                Stack("Channels", port, SocketPhone, processes),
            )
            await _race(stacks, lone, tables, effort)
        ledger = stacks[0].ledger
        page = await first_load(Party(young.port, first, ledger).players[0])
        times = await ageing.compare(
            Party(young.port, first, ledger), Party(old.port, aged, ledger), effort.repeats
        )
    _show_details(stacks, cost, times)
    if stacks[1].ledger.faults():
        raise SystemExit("The baseline lost moves, so the time spent waiting for them would flatter us.")
    return {
        "throughput_ratio": stacks[0].rate / stacks[1].rate,
        "latency_ratio": median(stacks[0].latencies) / median(stacks[1].latencies),
        "lost": ledger.faults(),
        "stream_kb": cost.kb_each,
        "history_ratio": max(then / now for now, then in times.values()),
        "page_kb": sum(page.values()) / 1024,
    }


def _set_up_young(
    ours: Server, theirs: Server, young: Server, count: int
) -> tuple[Table, list[Table], Table]:
    ours.start()
    copy_database(ours, young)
    lone, *tables = ours.call(seat_tables, 1 + count, 6)
    copy_database(ours, theirs)
    return lone, tables, young.start().call(campaign_with, 1000)


def _set_up_old(old: Server) -> Table:
    return old.start().call(campaign_with, 100_000)


async def _race(stacks: Sequence[Stack], lone: Table, tables: Sequence[Table], effort: Effort) -> None:
    """Load the stacks in turn, so that whatever else the machine is doing falls on both."""
    seated = [(each, each.seat([lone])[0], each.seat(tables)) for each in stacks]
    await asyncio.gather(*(connect([party, *crowd]) for _, party, crowd in seated))
    # Before the clock starts, every table opens its session and every template is loaded.
    await asyncio.gather(*(table.roll() for _, _party, crowd in seated for table in crowd))
    for turn in range(len(SCENES)):
        await asyncio.gather(*(load.play_alone(party, turn) for _, party, _crowd in seated))
    for turn in range(effort.evenings * len(SCENES)):
        for each, party, _crowd in seated:
            each.latencies += await load.play_alone(party, turn)
    for turn in range(len(SCENES)):
        for each, _party, crowd in seated:
            await each.play_at_once(crowd, turn)
    await asyncio.sleep(0.2)  # Gives a doubled card time to arrive.
    for _, party, crowd in seated:
        disconnect([party, *crowd])


def _show_details(stacks: Sequence[Stack], cost: load.StreamCost, times: dict[str, list[float]]) -> None:
    show(
        "An evening",
        ["Stack", "Moves/s", "Server CPU ms a move", "Median ms", "95th percentile", "Lost"],
        [
            [
                each.name,
                each.rate,
                each.cpu_ms_a_move,
                *(median(each.latencies), quantiles(each.latencies, n=20)[-1]),
                each.ledger.faults(),
            ]
            for each in stacks
        ],
    )
    show(
        "Idle streams",
        ["Streams", "KB each", "More threads", "More files and database connections"],
        [[cost.streams, cost.kb_each, cost.threads, cost.files]],
    )
    show(
        "Age of the campaign",
        ["Median ms", "1,000 rolls", "100,000 rolls", "Ratio"],
        [[name, now, then, then / now] for name, (now, then) in times.items()],
    )
