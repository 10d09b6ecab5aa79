"""Release 1.0.0, whose pages fetch their board. It is unpacked from git, and runs on this tree's packages."""

import asyncio
import pickle
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from tests.real_server import Server

from .. import servers
from ..board import Board, answer_path
from ..cast import Table
from ..phones import Phone
from ..wire import Response

COMMIT = "eae6e80"
# As its board.js waits, so that one request covers several nudges.
GATHER = 0.02
_SEED = """
import django, pickle, sys
django.setup()
from benchmarks.seed.tables import seat_tables
pickle.dump(seat_tables(1, 6)[0], sys.stdout.buffer)
"""
_SEED_YEARS = """
import django
django.setup()
from benchmarks.seed.years import campaign_with
print(campaign_with(100_000, 50, 300, 200).id)
"""


@contextmanager
def unpacked(folder: Path) -> Iterator[Server]:
    source = folder / "source"
    source.mkdir(parents=True)
    archive = subprocess.check_output(["git", "archive", COMMIT], cwd=servers.ROOT)
    subprocess.run(["tar", "x"], input=archive, cwd=source, check=True)
    with servers.tableside(folder) as server:
        server.env["PYTHONPATH"] = str(source)
        yield server


def seat_table(server: Server) -> Table:
    """Seat a GM and five players, with the release's own code."""
    command = [sys.executable, "-c", _SEED]
    return pickle.loads(subprocess.check_output(command, cwd=server.folder, env=server.env))


def export_long_campaign(folder: Path) -> Path:
    """Have the release export a campaign of 100,000 rolls, since every later one reads its files."""
    file = folder / "campaign.json.gz"
    with unpacked(folder) as server:
        server.start().kill()
        command = [sys.executable, "-c", _SEED_YEARS]
        campaign_id = subprocess.check_output(command, cwd=server.folder, env=server.env, text=True)
        server.run("export", campaign_id.strip(), "--output", file).check_returncode()
    return file


class WholeBoard(Board):
    html = b""

    def asks(self, call: str, character: str) -> bool:
        return answer_path(call, character) in self.html


class FetchingPhone(Phone):
    """Fetches its board on connecting, on each nudge and after each move of its own, one at a time."""

    board: WholeBoard

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.board = WholeBoard()
        self._wanted = False
        self._fetching: asyncio.Task[None] | None = None

    async def post(self, path: str, /, **fields: Any) -> Response:
        response = await super().post(path, **fields)
        self._refresh()
        return response

    def hear(self, event: bytes) -> None:
        if event.startswith((b"event: board", b"event: ready")):
            self._refresh()
        super().hear(event)

    async def rest(self) -> None:
        if self._fetching:
            await self._fetching

    def _refresh(self) -> None:
        self._wanted = True
        if not self._fetching or self._fetching.done():
            self._fetching = asyncio.create_task(self._fetch())

    async def _fetch(self) -> None:
        while self._wanted:
            await asyncio.sleep(GATHER)
            self._wanted = False
            self.board.html = (
                await self.get(f"{self.table.url('table')}board/?as={self.seat.character}")
            ).body
            self.changed.set()
