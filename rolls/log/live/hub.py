"""This process's open streams. Threads decide what each one is sent; the event loop sends it."""

import asyncio
import threading
import time
from collections.abc import Iterable

from django.utils import timezone

from rolls.models.log import Entry, last_number

from .events import event
from .room import Deliveries, Room
from .stream import Stream
from .topics import RESET
from .updates import Runner, Updates

STREAMS_PER_MEMBER = 20
HEARTBEAT_SECONDS = 15


class TooManyStreams(Exception):
    pass


class Hub:
    loop: asyncio.AbstractEventLoop

    def __init__(self) -> None:
        self.rooms: dict[str, Room] = {}
        self._roster = threading.RLock()
        self._dropped: dict[str, float] = {}
        self._all_dropped = 0.0
        self.updates = Updates(self._post, self.drop)

    def join(self, stream: Stream, *, after: float, asked: float) -> int | None:
        """Add the stream of a page that has the entries up to `after`. The caller must call `leave` later.

        Return the number of the last entry that the caller must send; the hub sends the later ones.
        Return None if the viewer may have lost access since `asked`, the time when the request arrived.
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
                self._announce_presence(room)
                if not room.streams:
                    del self.rooms[room.campaign_id]

    def deliver(self, campaign_id: str, number: int, entry: Entry | None = None) -> None:
        """Queue the committed entries up to `number`. An `entry` that is passed need not be read back."""
        if room := self.rooms.get(campaign_id):
            self.updates.add_entry(room, number, entry)

    def nudge(self, campaign_id: str, topic: str, members: list[str] | None) -> None:
        if room := self.rooms.get(campaign_id):
            streams = room.streams
            if members is not None:
                streams = tuple(s for s in streams if s.viewer.is_gm or s.viewer.member_id in members)
            if topic == RESET:
                self._post_all(streams, event(RESET))
                return
            self._post_all((each for each in streams if not each.open_board), event("nudge"))
            self.updates.mark_stale(room, streams, topic)

    def start_updates(self, stream: Stream) -> None:
        """Start sending changes to a page that now has its whole board."""
        if stream.open_board and (room := self.rooms.get(stream.viewer.campaign_id)):
            stream.open_board.is_ready = True
            self.updates.queue_if_due(room)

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
                self._announce_presence(room)

    def start(self, run: Runner) -> None:
        """Start the hub. Call on the event loop that holds the streams."""
        self.loop = asyncio.get_running_loop()
        self.updates.start(run)
        self._beat()

    def _beat(self) -> None:
        """Send heartbeats, by which a page tells a quiet table from a dead connection.

        They come at fixed times, so their timing gives no secret roll away. Each tells the server's
        time, by which a page knows that a new day's turn is due, whatever its own clock says.
        """
        self.loop.call_later(HEARTBEAT_SECONDS, self._beat)
        beat = event("beat", timezone.now().isoformat(timespec="seconds"))
        with self._roster:
            for room in self.rooms.values():
                self._post_all(room.streams, beat)
                self._announce_presence(room)

    def _seat(self, stream: Stream, asked: float) -> Room | None:
        viewer = stream.viewer
        with self._roster:
            if asked <= max(self._all_dropped, self._dropped.get(viewer.campaign_id, 0)):
                return None
            room = self.rooms.setdefault(viewer.campaign_id, Room(viewer.campaign_id))
            if sum(s.viewer.member_id == viewer.member_id for s in room.streams) >= STREAMS_PER_MEMBER:
                raise TooManyStreams
            room.streams += (stream,)
            self._announce_presence(room, newcomer=stream)
            return room

    def _announce_presence(self, room: Room, newcomer: Stream | None = None) -> None:
        """Tell the GMs who is connected, if that has changed. The caller holds `_roster`."""
        stale = time.monotonic() - 2.5 * HEARTBEAT_SECONDS
        present = room.members.union(*(members for when, members in room.elsewhere.values() if when > stale))
        gms = [s for s in room.streams if s.viewer.is_gm and (present != room.present or s is newcomer)]
        room.present = present
        self._post_all(gms, event("presence", " ".join(sorted(present))))

    def _post_all(self, streams: Iterable[Stream], events: bytes) -> None:
        self._post([(stream, events) for stream in streams])

    def _post(self, deliveries: Deliveries) -> None:
        if deliveries:
            self.loop.call_soon_threadsafe(_push, deliveries)


def _push(deliveries: Deliveries) -> None:
    for stream, events in deliveries:
        stream.push(events)


def _close(streams: Iterable[Stream]) -> None:
    for stream in streams:
        stream.close()


hub = Hub()
