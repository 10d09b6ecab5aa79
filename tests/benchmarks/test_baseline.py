"""The baseline borrows the product's insides, so a change to them can break it."""

import asyncio
import shutil

import pytest

from benchmarks import evening, servers
from benchmarks.ledger import Ledger
from benchmarks.phones import Party, SocketPhone, connect, disconnect
from benchmarks.seed.tables import seat_tables


async def play(port, table):
    party = Party(port, table, Ledger(), SocketPhone)
    await connect([party])
    for scene in evening.SCENES:
        assert all(await scene(party, evening.no_pause))
    disconnect([party])
    assert party.ledger.faults() == 0


def test_every_page_of_the_baseline_shows_every_move_of_an_evening(shared_server):
    pytest.importorskip("channels_redis")
    if not shutil.which("redis-server"):
        pytest.skip("The baseline needs redis-server.")
    [table] = shared_server.call(seat_tables, 1, 3)
    with servers.baseline(shared_server) as (port, _):
        asyncio.run(play(port, table))
