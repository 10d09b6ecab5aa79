"""Paints the boards of open pages after a change, once the request that made it has been answered."""

import asyncio
import logging
import threading
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from functools import partial
from typing import ClassVar

from django import db

from .canvas import Canvas, Drawing, Painter
from .room import Mail, Room
from .stream import Stream

Painted = Iterable[tuple[Canvas, list[Drawing]]]
Job = Callable[[], bool]
# Runs a job for a campaign on a thread, and gives its result. The gateway supplies it.
Runner = Callable[[str, Job], Awaitable[bool]]

logger = logging.getLogger(__name__)


class Studio:
    """One thread at a time paints a room, which keeps its parts in order."""

    painter: ClassVar[Painter]

    def __init__(self, post: Callable[[Mail], None], drop: Callable[[str], None]) -> None:
        self._post, self._drop = post, drop
        self._marks = threading.Lock()
        # The rooms that are being painted, or wait to be.
        self._busy: set[Room] = set()

    def start(self, run: Runner) -> None:
        self._run, self._loop = run, asyncio.get_running_loop()

    def mark(self, room: Room, streams: Iterable[Stream], topics: Iterable[str]) -> bool:
        """Note what is stale. Return whether the caller must see that the room is painted."""
        with self._marks:
            for stream in streams:
                if stream.canvas:
                    stream.canvas.stale.update(topics)
            if room in self._busy or not _due(room):
                return False
            self._busy.add(room)
            return True

    def begin(self, room: Room) -> None:
        """Queue a marked room. The rest of a move's nudges usually arrive before a thread takes it up."""
        asyncio.run_coroutine_threadsafe(self._paint_until_done(room), self._loop)

    async def _paint_until_done(self, room: Room) -> None:
        while await self._run(room.campaign_id, partial(self._take_turn, room)):
            pass

    def _take_turn(self, room: Room) -> bool:
        # A connection that can't be closed fails again in `paint`, which sees to the room.
        with suppress(db.Error):
            db.close_old_connections()
        return self.paint(room)

    def paint(self, room: Room) -> bool:
        """Send a marked room's pages what has changed. Return whether more has been marked meanwhile."""
        with self._marks:
            streams, orders = _due(room), []
            for canvas in streams:
                orders.append((canvas, canvas.stale))
                canvas.stale = set()
        try:
            self._send(streams, Studio.painter(room.campaign_id, orders))
        except Exception:
            logger.exception("Could not paint a board")
            self._drop(room.campaign_id)
        with self._marks:
            if not _due(room):
                self._busy.discard(room)
            return room in self._busy

    def _send(self, streams: dict[Canvas, Stream], painted: Painted) -> None:
        """Post the players' changes together, since each post wakes the event loop. None waits for a GM's."""
        players = {canvas for canvas, stream in streams.items() if not stream.viewer.is_gm}
        mail: Mail = []
        for canvas, drawings in painted:
            if events := canvas.update(drawings):
                mail.append((streams[canvas], events))
            players.discard(canvas)
            if not players:
                self._post(mail)
                mail = []
        self._post(mail)


def _due(room: Room) -> dict[Canvas, Stream]:
    canvases = ((stream.canvas, stream) for stream in room.streams)
    return {canvas: stream for canvas, stream in canvases if canvas and canvas.stale and canvas.is_ready}
