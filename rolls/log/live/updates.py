"""Sends open pages their new cards and changed boards, after the move has let go of the database."""

import asyncio
import logging
import threading
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from functools import partial
from typing import ClassVar

from django import db

from rolls.models import Entry

from .open_board import BoardRenderer, OpenBoard
from .room import Deliveries, Room
from .stream import Stream

# Sends one room's updates, and returns whether more are due by then.
Job = Callable[[], bool]
# Runs a campaign's job on a thread, and returns the job's result. The gateway supplies this.
Runner = Callable[[str, Job], Awaitable[bool]]

logger = logging.getLogger(__name__)


class Updates:
    """Only one thread at a time updates a room, so every page gets its events in order."""

    render_boards: ClassVar[BoardRenderer]

    def __init__(self, post: Callable[[Deliveries], None], drop: Callable[[str], None]) -> None:
        self._post, self._drop = post, drop
        # Guards `_busy`, each room's `new_entries` and each board's `stale` topics.
        self._lock = threading.Lock()
        # The rooms that are being updated, or are queued for a thread.
        self._busy: set[Room] = set()

    def start(self, run: Runner) -> None:
        self._run, self._loop = run, asyncio.get_running_loop()

    def add_entry(self, room: Room, number: int, entry: Entry | None) -> None:
        """Note that the log has reached `number`. An `entry` that is passed need not be read back."""
        with self._lock:
            room.new_entries.append((number, entry))
        self.queue_if_due(room)

    def mark_stale(self, room: Room, streams: Iterable[Stream], topic: str) -> None:
        with self._lock:
            for stream in streams:
                if stream.open_board:
                    stream.open_board.stale.add(topic)
        self.queue_if_due(room)

    def queue_if_due(self, room: Room) -> None:
        with self._lock:
            if room in self._busy or not _is_due(room):
                return
            self._busy.add(room)
        self.queue(room)

    def queue(self, room: Room) -> None:
        """Ask for a thread. The rest of a move's nudges usually arrive before one is free."""
        asyncio.run_coroutine_threadsafe(self._send_until_done(room), self._loop)

    async def _send_until_done(self, room: Room) -> None:
        while await self._run(room.campaign_id, partial(self._take_turn, room)):
            pass

    def _take_turn(self, room: Room) -> bool:
        # A connection that can't be closed fails again in `send`, which handles the error.
        with suppress(db.Error):
            db.close_old_connections()
        return self.send(room)

    def send(self, room: Room) -> bool:
        """Send a queued room's pages what has changed. Return whether more has changed meanwhile."""
        with self._lock:
            new_entries, room.new_entries = room.new_entries, []
            streams = _with_stale_boards(room)
            stale = {open_board: open_board.take_stale() for open_board in streams}
        try:
            self._send_cards(room, new_entries)
            if stale:
                self._send_boards(room, streams, stale)
        except Exception:
            # The move is saved. The pages fetch it as they reconnect.
            logger.exception("Could not update a table's pages")
            self._drop(room.campaign_id)
        with self._lock:
            if not _is_due(room):
                self._busy.discard(room)
            return room in self._busy

    def _send_cards(self, room: Room, new_entries: list[tuple[int, Entry | None]]) -> None:
        with room.lock:
            self._post([each for number, entry in new_entries for each in room.advance(number, entry)])

    def _send_boards(
        self, room: Room, streams: dict[OpenBoard, Stream], stale: dict[OpenBoard, set[str]]
    ) -> None:
        """Post all the players' changes at once, since each post wakes the event loop. The GMs' follow."""
        players = {open_board for open_board, stream in streams.items() if not stream.viewer.is_gm}
        deliveries: Deliveries = []
        for open_board, sections in Updates.render_boards(room.campaign_id, list(stale.items())):
            if events := open_board.update(sections):
                deliveries.append((streams[open_board], events))
            players.discard(open_board)
            if not players:
                self._post(deliveries)
                deliveries = []
        self._post(deliveries)


def _is_due(room: Room) -> bool:
    return bool(room.new_entries or _with_stale_boards(room))


def _with_stale_boards(room: Room) -> dict[OpenBoard, Stream]:
    pages = ((stream.open_board, stream) for stream in room.streams)
    return {board: stream for board, stream in pages if board and board.stale and board.is_ready}
