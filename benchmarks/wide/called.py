"""A called check, from the GM's form to the last answer, in this tree and in release 1.0.0 by turns."""

import asyncio
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median

from tests.real_server import Server

from .. import evening, servers
from ..ledger import Ledger
from ..phones import Party, connect, disconnect
from ..report import show
from ..seed.tables import seat_tables
from . import release

TURNS = 4
# In each turn, at a table of six.
CHECKS = 4
# Long enough for whatever a tap sets off to have begun.
BETWEEN_TAPS = 0.04


@dataclass
class Side:
    server: Server
    party: Party
    cpu_seconds: float = 0
    prompts: list[float] = field(default_factory=list)

    async def play(self, checks: int) -> None:
        before = servers.cpu_seconds(self.server)
        for _ in range(checks):
            self.prompts.append(await self.check())
        self.cpu_seconds += servers.cpu_seconds(self.server) - before

    async def check(self) -> float:
        """Play one. Return the seconds from the GM's tap to the last prompt."""
        times = await evening.called_check(self.party, self._pause)
        await self._pause()
        if None in times:
            raise SystemExit("A page never showed a move.")
        return times[0]

    async def _pause(self) -> None:
        """Wait for the pages to fall quiet, as they do between the taps of people."""
        await asyncio.sleep(BETWEEN_TAPS)
        for phone in self.party.phones:
            await phone.rest()

    @property
    def cpu_ms(self) -> float:
        return 1000 * self.cpu_seconds / len(self.prompts)

    @property
    def prompt_ms(self) -> float:
        return 1000 * median(self.prompts)


async def run(folder: Path) -> None:
    with servers.tableside(folder / "ours") as ours, release.unpacked(folder / "release") as theirs:
        tables, old_table = await asyncio.gather(
            asyncio.to_thread(lambda: ours.start().call(seat_tables, 1, 6) + ours.call(seat_tables, 1, 30)),
            asyncio.to_thread(lambda: release.seat_table(theirs.start())),
        )
        six, thirty = (Side(ours, Party(ours.port, table, Ledger())) for table in tables)
        old = Side(theirs, Party(theirs.port, old_table, Ledger(), release.FetchingPhone))
        parties = [six.party, thirty.party, old.party]
        await connect(parties)
        for side in (six, thirty, old):
            await side.check()
        for _ in range(TURNS):
            await six.play(CHECKS)
            await old.play(CHECKS)
            await thirty.play(1)
        disconnect(parties)
    rows = [
        ("Server CPU ms, against 1.0.0", six.cpu_ms, old.cpu_ms, 0.33),
        ("GM's tap to the last prompt, median ms, against 1.0.0", six.prompt_ms, old.prompt_ms, 0.4),
        ("Server CPU ms with 30 pages, against 6", thirty.cpu_ms, six.cpu_ms, 6),
    ]
    show(
        "A called check",
        ["Figure", "Measured", "Against", "Ratio", "Must be"],
        [[name, ms, other, ms / other, f"{limit} or less"] for name, ms, other, limit in rows],
    )
