"""Simulated pages: they send what a browser sends, and listen as the page's script does."""

import asyncio
import secrets
import time
from collections.abc import Awaitable, Callable, Iterable
from itertools import cycle
from typing import Any, TypeVar
from urllib.parse import urlencode

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from campaigns.support.receipts import TAP_HEADER

from .board import Board
from .cast import Seat, Table
from .ledger import Ledger
from .wire import Connection, Events, Response

T = TypeVar("T")
# A move that has not reached everyone after this many seconds is lost.
PATIENCE = 60
FORM = "application/x-www-form-urlencoded"
BROWSER = "Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 (KHTML, like Gecko) Mobile Safari/537.36"


def new_key() -> str:
    return secrets.token_hex(8)


class Phone:
    def __init__(self, port: int, table: Table, seat: Seat, ledger: Ledger) -> None:
        self.port, self.table, self.seat, self.ledger = port, table, seat, ledger
        self.headers = {
            "Cookie": "; ".join(f"{name}={value}" for name, value in seat.cookies.items()),
            "Accept": "*/*",
            "Accept-Encoding": "gzip, deflate",
            "User-Agent": BROWSER,
        }
        self.skills = cycle(seat.skills)
        self.cursor = table.ids.get("newest", "")
        self.board = Board()
        self.newest_card = b""
        self.changed = asyncio.Event()
        self._idle: list[Connection] = []
        self._stream: Connection | None = None
        self._ready: asyncio.Future[None]

    async def get(self, path: str, **headers: str) -> Response:
        return await self._exchange(self.compose("GET", path, headers))

    async def fetch(self, path: str, /, **fields: Any) -> Response:
        """Get a dialog or a preview, as htmx does."""
        query = f"?{urlencode(fields, doseq=True)}" if fields else ""
        return await self.get(path + query, **{"HX-Request": "true"})

    async def post(self, path: str, /, **fields: Any) -> Response:
        body = urlencode({"key": new_key()} | fields, doseq=True)
        return await self._post(path, body.encode(), FORM)

    async def upload(self, path: str, name: str, content: bytes, **fields: str) -> Response:
        body = encode_multipart(BOUNDARY, {"file": SimpleUploadedFile(name, content), **fields})
        return await self._post(path, body, MULTIPART_CONTENT)

    async def _post(self, path: str, body: bytes, content_type: str) -> Response:
        headers = {
            "Content-Type": content_type,
            "Content-Length": str(len(body)),
            "Origin": f"http://127.0.0.1:{self.port}",
            "HX-Request": "true",
            "X-CSRFToken": self.seat.csrf_token,
            TAP_HEADER: new_key(),
        }
        return await self._exchange(self.compose("POST", path, headers) + body)

    async def roll(self, reason: str = "") -> None:
        """Roll a check of the player's own, with the fields that its dialog sends."""
        path = self.table.url("roll", self.seat.character, next(self.skills))
        modifiers = dict.fromkeys(["advantage", "disadvantage", "situational", "flat"], 0)
        await self.post(
            path, difficulty=11, target="", audience="everyone", reason=reason, all_fields="on", **modifiers
        )

    async def listen(self) -> int:
        """Open the stream, wait until the page has caught up, and return the bytes that it took."""
        self._ready = asyncio.Future()
        self._stream = await Connection.open(self.port)
        request = self.compose("GET", self.stream_path, {})
        await self._await_ready(self._stream.send(request, Events(self.hear)))
        return self._stream.response.size

    async def _await_ready(self, ended: asyncio.Future[Any]) -> None:
        await asyncio.wait([self._ready, ended], timeout=PATIENCE, return_when=asyncio.FIRST_COMPLETED)
        if not self._ready.done():
            raise RuntimeError(f"The stream did not open: {ended}")

    @property
    def stream_path(self) -> str:
        return f"{self.table.url('stream')}?after={self.cursor}&as={self.seat.character}"

    def hear(self, event: bytes) -> None:
        # The patterns that read cards and boards expect their HTML on one line.
        event = event.replace(b"\ndata: ", b" ")
        if event.startswith(b"id: "):
            self.cursor, self.newest_card = event[4 : event.index(b"\n")].decode(), event
            self.ledger.heard(self, event)
        elif event.startswith(b"event: board"):
            self.board.replace(event)
        elif event.startswith(b"event: parts"):
            self.board.update(event)
        elif event.startswith(b"event: ready"):
            self._ready.set_result(None)
        self.changed.set()

    def hang_up(self) -> None:
        for connection in filter(None, [self._stream, *self._idle]):
            connection.close()
        self._stream, self._idle = None, []

    def compose(self, method: str, path: str, headers: dict[str, str]) -> bytes:
        lines = "".join(f"{name}: {value}\r\n" for name, value in (self.headers | headers).items())
        return f"{method} {path} HTTP/1.1\r\nHost: 127.0.0.1:{self.port}\r\n{lines}\r\n".encode()

    async def _exchange(self, request: bytes) -> Response:
        self._idle = [connection for connection in self._idle if not connection.transport.is_closing()]
        connection = self._idle.pop() if self._idle else await Connection.open(self.port)
        response = await connection.send(request)
        self._idle.append(connection)
        if response.status >= 400:
            raise Unexpected(request, response)
        return response


class Unexpected(Exception):
    """The server refused a request. A refusal is quick, and must never be timed as a served request."""

    def __init__(self, request: bytes, response: Response) -> None:
        super().__init__(f"{request.splitlines()[0].decode()}: {response.status} {response.body[:200]!r}")
        self.status = response.status


class SocketPhone(Phone):
    """The baseline's page, which listens on a WebSocket."""

    _reader: asyncio.Task[None] | None = None

    async def listen(self) -> int:
        from websockets.asyncio.client import connect

        socket = await connect(
            f"ws://127.0.0.1:{self.port}{self.stream_path}",
            additional_headers={"Cookie": self.headers["Cookie"]},
            compression=None,
            open_timeout=PATIENCE,
            ping_interval=None,
            proxy=None,
        )

        async def read() -> None:
            feed = Events(self.hear)
            try:
                while True:
                    feed(await socket.recv(decode=False))
            finally:
                socket.transport.close()

        self._ready, self._reader = asyncio.Future(), asyncio.create_task(read())
        await self._await_ready(self._reader)
        return 0

    def hang_up(self) -> None:
        super().hang_up()
        if self._reader:
            self._reader.cancel()


class Party:
    """The pages open at one table."""

    def __init__(self, port: int, table: Table, ledger: Ledger, kind: type[Phone] = Phone) -> None:
        self.table, self.ledger = table, ledger
        self.phones = [kind(port, table, seat, ledger) for seat in table.seats]
        self.gm, *self.players = self.phones
        self._turns = cycle(self.players)

    async def roll(self) -> float | None:
        """Have the next player send a bare roll, to see how soon the server answers."""
        mark = self.ledger.new_mark()
        return await self.move(next(self._turns).roll(mark), mark)

    async def move(
        self, tap: Awaitable[object], mark: str | None, drawn: Callable[[Phone], bool] = lambda phone: True
    ) -> float | None:
        """Make a move. Return the seconds until the last page showed it, or None if it is lost.

        A page shows the move once it has the card with the mark (if any) and `drawn` is true of the page.
        """
        if mark:
            self.ledger.expect(mark, self.phones)
        seconds, _ = await asyncio.gather(self._seconds_to_show(mark, drawn), tap)
        return seconds

    async def _seconds_to_show(self, mark: str | None, drawn: Callable[[Phone], bool]) -> float | None:
        tapped = time.perf_counter()
        try:
            async with asyncio.timeout(PATIENCE):
                for phone in self.phones:
                    while (mark and self.ledger.owes(phone, mark)) or not drawn(phone):
                        phone.changed.clear()
                        await phone.changed.wait()
        except TimeoutError:
            self.ledger.stale_boards += sum(not drawn(phone) for phone in self.phones)
            return None
        return time.perf_counter() - tapped


async def in_lanes(lanes: int, jobs: Iterable[Callable[[], Awaitable[T]]]) -> list[T]:
    """Run the jobs, so many at a time."""
    queue, results = iter(jobs), []

    async def lane() -> None:
        for job in queue:
            results.append(await job())

    await asyncio.gather(*(lane() for _ in range(lanes)))
    return results


async def connect(parties: Iterable[Party]) -> None:
    await in_lanes(8, (phone.listen for party in parties for phone in party.phones))


def disconnect(parties: Iterable[Party]) -> None:
    for party in parties:
        for phone in party.phones:
            phone.hang_up()


async def seconds_for(job: Awaitable[Any]) -> float:
    started = time.perf_counter()
    await job
    return time.perf_counter() - started
