"""The second process, on a real server whose tables play flat out."""

import asyncio
import os
from itertools import count

import psutil
import pytest

from benchmarks import load, servers
from benchmarks.ledger import Ledger
from benchmarks.phones import Party, connect, disconnect
from benchmarks.seed.tables import seat_tables
from config.data_folder import DATABASE
from tests.real_server import wait_for

pytestmark = pytest.mark.skipif(os.cpu_count() == 1, reason="One core needs no annex.")


def painting_annex(server):
    """It opens the database for its first board."""
    for child in psutil.Process(server.process.pid).children():
        if child.net_connections("tcp") or any(each.path.endswith(DATABASE) for each in child.open_files()):
            return child
    return None


def play(server, tables, *, until):
    async def run():
        ledger = Ledger()
        crowd = [Party(server.port, table, ledger) for table in tables]
        await connect(crowd)
        for turn in count():
            await load.play_at_once(crowd, turn)
            if until():
                break
            assert turn < 60, "It never happened."
        disconnect(crowd)
        return ledger.faults()

    return asyncio.run(run())


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.fixture
def server(new_server):
    return new_server(env=servers.ENV).start()


def test_a_lone_table_needs_none_and_a_crowd_plays_on_when_it_dies(server):
    assert play(server, server.call(seat_tables, 1, 3), until=lambda: True) == 0
    assert psutil.Process(server.process.pid).children() == []

    assert play(server, server.call(seat_tables, 4, 3), until=lambda: painting_annex(server)) == 0
    painting_annex(server).kill()
    assert play(server, server.call(seat_tables, 4, 3), until=lambda: "has gone" in server.output) == 0
    assert "Traceback" not in server.output


@pytest.mark.one_database
def test_it_ends_with_a_server_that_is_killed(server):
    play(server, server.call(seat_tables, 4, 3), until=lambda: painting_annex(server))
    children = psutil.Process(server.process.pid).children()
    server.process.kill()
    assert wait_for(lambda: all(map(has_ended, children)))
