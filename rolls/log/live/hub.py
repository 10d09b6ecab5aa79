"""This process's open streams. Threads decide what each one is sent; the event loop sends it."""

import asyncio
import logging
import threading
import time
from collections.abc import Iterable

from rolls.models.log import Entry, last_number

from .events import event
from .room import Mail, Room
from .stream import Stream
from .studio import Runner, Studio
from .topics import RESET

STREAMS_PER_MEMBER = 20
HEARTBEAT_SECONDS = 15

logger = logging.getLogger(__name__)


class TooManyStreams(Exception):
    pass


class Hub:
    loop: asyncio.AbstractEventLoop

    def __init__(self) -> None:
        self.rooms: dict[str, Room] = {}
        self._roster = threading.RLock()
        self._dropped: dict[str, float] = {}
        self._all_dropped = 0.0
        self.studio = Studio(self._post, self.drop)

    def join(self, stream: Stream, *, after: int, asked: float) -> int | None:
        """Seat a page that has the entries up to `after`. The caller must see to `leave`.

        Returns the number up to which the page must catch up, the rest being sent to the stream; or None
        if access may have changed since `asked`, when the request arrived.
        """
        room = self._seat(stream, asked)
        if room is None:
            return None
        with room.lock:
            latest = last_number(room.campaign_id)
            if room.number is None:
                room.number = latest
            stream.after = max(after, latest)
        return latest

    def leave(self, stream: Stream) -> None:
        with self._roster:
            room = self.rooms.get(stream.viewer.campaign_id)
            if room and stream in room.streams:
                room.streams = tuple(other for other in room.streams if other is not stream)
                self._count_heads(room)
                if not room.streams:
                    del self.rooms[room.campaign_id]

    def deliver(self, campaign_id: str, number: int, entry: Entry | None = None) -> None:
        """Send the committed entries up to `number`. Given that entry, it need not be read back."""
        room = self.rooms.get(campaign_id)
        if room is None:
            return
        with room.lock:
            try:
                for mail in room.advance(number, entry):
                    self._post(mail)
            except Exception:
                # The entry is saved, so its request has succeeded. The pages fetch it as they reconnect.
                logger.exception("Could not deliver an entry")
                self.drop(campaign_id)

    def nudge(self, campaign_id: str, topic: str, members: list[str] | None) -> None:
        if room := self.rooms.get(campaign_id):
            streams = room.streams
            if members is not None:
                streams = tuple(s for s in streams if s.viewer.is_gm or s.viewer.member_id in members)
            if topic == RESET:
                self._post_all(streams, event(RESET))
                return
            self._post_all((each for each in streams if not each.canvas), event("nudge"))
            self._mark(room, streams, [topic])

    def painted(self, stream: Stream) -> None:
        """Start sending changes to a page that now has its whole board."""
        if stream.canvas and (room := self.rooms.get(stream.viewer.campaign_id)):
            stream.canvas.is_ready = True
            self._mark(room, [], [])

    def _mark(self, room: Room, streams: Iterable[Stream], topics: list[str]) -> None:
        if self.studio.mark(room, streams, topics):
            self.studio.begin(room)

    def drop(self, campaign_id: str) -> None:
        with self._roster:
            self._dropped[campaign_id] = time.monotonic()
            if room := self.rooms.pop(campaign_id, None):
                streams, room.streams = room.streams, ()
                self.loop.call_soon_threadsafe(_close, streams)

    def drop_all(self, *, for_good: bool = False) -> None:
        with self._roster:
            self._all_dropped = max(self._all_dropped, float("inf") if for_good else time.monotonic())
            for campaign_id in list(self.rooms):
                self.drop(campaign_id)

    def seen_elsewhere(self, campaign_id: str, process: str, members: list[str]) -> None:
        with self._roster:
            if room := self.rooms.get(campaign_id):
                room.elsewhere[process] = (time.monotonic(), members)
                self._count_heads(room)

    def start(self, run: Runner) -> None:
        """Start the hub. Call on the event loop that holds the streams."""
        self.loop = asyncio.get_running_loop()
        self.studio.start(run)
        self._beat()

    def _beat(self) -> None:
        """Send heartbeats.

        Lets pages tell a quiet table from a dead connection. Its timing owes nothing to the log.
        """
        self.loop.call_later(HEARTBEAT_SECONDS, self._beat)
        with self._roster:
            for room in self.rooms.values():
                self._post_all(room.streams, event("beat"))
                self._count_heads(room)

    def _seat(self, stream: Stream, asked: float) -> Room | None:
        viewer = stream.viewer
        with self._roster:
            if asked <= max(self._all_dropped, self._dropped.get(viewer.campaign_id, 0)):
                return None
            room = self.rooms.setdefault(viewer.campaign_id, Room(viewer.campaign_id))
            if sum(s.viewer.member_id == viewer.member_id for s in room.streams) >= STREAMS_PER_MEMBER:
                raise TooManyStreams
            room.streams += (stream,)
            self._count_heads(room, newcomer=stream)
            return room

    def _count_heads(self, room: Room, newcomer: Stream | None = None) -> None:
        """Tell the GMs who is connected, if that is news to them. Hold `_roster`."""
        stale = time.monotonic() - 2.5 * HEARTBEAT_SECONDS
        present = room.members.union(*(members for when, members in room.elsewhere.values() if when > stale))
        gms = [s for s in room.streams if s.viewer.is_gm and (present != room.present or s is newcomer)]
        room.present = present
        self._post_all(gms, event("presence", " ".join(sorted(present))))

    def _post_all(self, streams: Iterable[Stream], events: bytes) -> None:
        self._post([(stream, events) for stream in streams])

    def _post(self, mail: Mail) -> None:
        if mail:
            self.loop.call_soon_threadsafe(_push, mail)


def _push(mail: Mail) -> None:
    for stream, events in mail:
        stream.push(events)


def _close(streams: Iterable[Stream]) -> None:
    for stream in streams:
        stream.close()


hub = Hub()
