"""The longest that a roll at an ordinary table takes during each heavy job."""

import asyncio
from collections.abc import Awaitable
from contextlib import closing
from pathlib import Path

from config.storage import daily
from tests.real_server import Server

from .. import load, servers
from ..ledger import Ledger
from ..phones import Party, connect, disconnect
from ..seed.tables import seat_tables
from .heavy_play import HeavyPlay, campaign_at_its_limits
from .heavy_prep import HeavyPrep, Jobs

WARM_UP_ROLLS = 10


async def measure(folder: Path) -> dict[str, float]:
    """Return the milliseconds of the worst roll, by the name of the job that ran beside it."""
    with servers.tableside(folder) as server:
        ledger, (table, npcs, skills) = Ledger(), server.start().call(campaign_at_its_limits)
        [other_table] = server.call(seat_tables, 1, 6)
        crowded, other = Party(server.port, table, ledger), Party(server.port, other_table, ledger)
        play = HeavyPlay(server, crowded, npcs, skills)
        await connect([crowded, other])
        await _warm_up(other)
        found = await _worst_rolls(other, play.jobs())
        # Prep comes second, since a current scene changes every form and board.
        with closing(HeavyPrep(server, crowded)) as prep:
            found |= await _worst_rolls(other, await prep.jobs())
        disconnect([crowded, other])
        found["the daily backup"] = await _worst_roll_in_backup(server, other)
    return found


async def _warm_up(party: Party) -> None:
    for _ in range(WARM_UP_ROLLS):
        await party.roll()


async def _worst_roll_in_backup(server: Server, party: Party) -> float:
    """Start the server again with daily backups on. It makes the first one a few seconds later."""
    del server.env["TABLESIDE_BACKUP_MINUTES"]
    server.restart()
    await connect([party])
    await _warm_up(party)
    worst = await _worst_roll(party, _first_backup(server))
    disconnect([party])
    return worst


async def _first_backup(server: Server) -> None:
    while not any(daily.NAME.fullmatch(each.name) for each in server.data_dir.rglob("*.zip")):
        if (server.data_dir / daily.FAILED).exists():
            raise SystemExit(server.output)
        await asyncio.sleep(0.2)


async def _worst_rolls(party: Party, jobs: Jobs) -> dict[str, float]:
    return {name: await _worst_roll(party, start()) for name, start in jobs.items()}


async def _worst_roll(party: Party, job: Awaitable[object]) -> float:
    """Roll until the job is done. Return the most milliseconds that a roll took to reach every page."""
    running, waits = asyncio.ensure_future(job), []
    while not running.done():
        await asyncio.sleep(load.PAUSE)
        waits.append(1000 * (await party.roll() or float("inf")))
    running.result()
    return max(waits)
