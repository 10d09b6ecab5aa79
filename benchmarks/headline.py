"""The six figures that the product is held to."""

import asyncio
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median, quantiles

from tests.real_server import Server

from . import ageing, load, servers
from .cast import Table
from .first_load import first_load
from .ledger import Ledger
from .phones import Party, Phone, SocketPhone, connect, disconnect
from .report import show
from .seed.tables import seat_tables
from .seed.years import campaign_with


@dataclass(frozen=True)
class Effort:
    turns: int
    # In each turn of each stack.
    seconds: float
    taps: int
    # Of each request to the young and the old campaign.
    repeats: int


QUICK = Effort(turns=3, seconds=1.2, taps=25, repeats=21)
FULL = Effort(turns=5, seconds=6, taps=100, repeats=101)


@dataclass
class Stack:
    name: str
    port: int
    kind: type[Phone]
    ledger: Ledger = field(default_factory=Ledger)
    rates: list[float] = field(default_factory=list)
    latencies: list[float] = field(default_factory=list)

    def seat(self, tables: Sequence[Table]) -> list[Party]:
        return [Party(self.port, table, self.ledger, self.kind) for table in tables]


async def measure(folder: Path, effort: Effort) -> dict[str, float]:
    with ExitStack() as stack:
        ours, theirs, young, old = (
            stack.enter_context(servers.tableside(folder / name))
            for name in ("ours", "theirs", "young", "old")
        )
        (eight, tables, first), aged = await asyncio.gather(
            asyncio.to_thread(_set_up_young, ours, theirs, young), asyncio.to_thread(_set_up_old, old)
        )
        cost = await load.stream_cost(ours, tables, 2000)
        with servers.baseline(theirs) as port:
            stacks = Stack("Tableside", ours.port, Phone), Stack("Channels", port, SocketPhone)
            await _race(stacks, eight, tables, effort)
        ledger = stacks[0].ledger
        page = await first_load(Party(young.port, first, ledger).players[0])
        times = await ageing.compare(
            Party(young.port, first, ledger), Party(old.port, aged, ledger), effort.repeats
        )
    _show_details(stacks, cost, times)
    if stacks[1].ledger.faults():
        raise SystemExit("The baseline lost cards, so the time spent waiting for them would flatter us.")
    return {
        "throughput_ratio": median(stacks[0].rates) / median(stacks[1].rates),
        "latency_ratio": median(stacks[0].latencies) / median(stacks[1].latencies),
        "lost": ledger.faults(),
        "stream_kb": cost.kb_each,
        "history_ratio": max(then / now for now, then in times.values()),
        "page_kb": sum(page.values()) / 1024,
    }


def _set_up_young(ours: Server, theirs: Server, young: Server) -> tuple[Table, list[Table], Table]:
    ours.start()
    servers.copy_database(ours, young)
    [eight], tables = ours.call(seat_tables, 1, 8), ours.call(seat_tables, 100, 6)
    servers.copy_database(ours, theirs)
    return eight, tables, young.start().call(campaign_with, 1000)


def _set_up_old(old: Server) -> Table:
    return old.start().call(campaign_with, 100_000)


async def _race(stacks: Sequence[Stack], eight: Table, tables: Sequence[Table], effort: Effort) -> None:
    """Load the stacks in turn, so that whatever else the machine is doing falls on both."""
    seated = [(each, each.seat([eight])[0], each.seat(tables)) for each in stacks]
    await asyncio.gather(*(connect([party, *crowd]) for _, party, crowd in seated))
    # Every table rolls once before the clock starts.
    await asyncio.gather(*(table.roll() for _, party, crowd in seated for table in (party, *crowd)))
    for _ in range(effort.turns):
        for each, party, _crowd in seated:
            each.latencies += await load.latencies(party, effort.taps)
        for each, _party, crowd in seated:
            each.rates.append(await load.rolls_a_second(crowd, effort.seconds))
    await asyncio.sleep(0.2)  # For any card that is about to come twice.
    for _, party, crowd in seated:
        disconnect([party, *crowd])


def _show_details(stacks: Sequence[Stack], cost: load.StreamCost, times: dict[str, list[float]]) -> None:
    show(
        "Rolls",
        ["Stack", "Rolls/s", "Slowest turn", "Fastest turn", "Median ms", "95th percentile", "Lost"],
        [
            [
                each.name,
                *(median(each.rates), min(each.rates), max(each.rates)),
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
