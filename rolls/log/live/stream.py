import asyncio
import math
from collections.abc import AsyncIterator

from ..visibility import Viewer
from .open_board import OpenBoard

MAX_BACKLOG = 512 * 1024


class Stream:
    """The events on their way to one page. Its methods run on the event loop."""

    __slots__ = ("_backlog", "_waiter", "after", "closed", "open_board", "viewer")

    def __init__(self, viewer: Viewer, open_board: OpenBoard | None = None) -> None:
        self.viewer = viewer
        # A page with no board, such as the table screen, is sent bare nudges.
        self.open_board = open_board
        # The page is sent the entries after this number, and none before it has joined a room.
        self.after: float = math.inf
        self.closed = False
        self._backlog = b""
        self._waiter: asyncio.Future[None] | None = None

    def push(self, events: bytes) -> None:
        if self.closed:
            return
        if len(self._backlog) > MAX_BACKLOG:
            self.close()
        else:
            self._backlog += events
            self._wake()

    def close(self) -> None:
        """Forget what is unsent: the page catches up from the database when it reconnects."""
        self.closed = True
        self._backlog = b""
        self._wake()

    async def __aiter__(self) -> AsyncIterator[bytes]:
        while not self.closed:
            if self._backlog:
                events, self._backlog = self._backlog, b""
                yield events
            else:
                self._waiter = asyncio.get_running_loop().create_future()
                await self._waiter

    def _wake(self) -> None:
        if self._waiter and not self._waiter.done():
            self._waiter.set_result(None)
