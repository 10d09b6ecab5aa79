"""One campaign's open streams in this process, and how far through its log they are."""

import threading

from django.db.models import QuerySet

from rolls.models import Entry

from ..cards import with_card_data
from ..visibility import Sight, tells_gm_more, update_sight
from .events import entry_event
from .stream import Stream

# Streams, each with the events to send down it.
Deliveries = list[tuple[Stream, bytes]]


class Room:
    def __init__(self, campaign_id: str) -> None:
        self.campaign_id = campaign_id
        # This tuple is replaced and never changed, so any thread may read it.
        self.streams: tuple[Stream, ...] = ()
        # Held while entries are rendered and posted, which keeps them in order.
        self.lock = threading.Lock()
        # Committed entries that wait to be sent: each one's number, and its row if that is at hand.
        self.new_entries: list[tuple[int, Entry | None]] = []
        # The number of the last entry that was sent. None until the first stream has joined.
        self.number: int | None = None
        # Who is connected to other processes: for each, the time of its report and the members' ids.
        self.elsewhere: dict[str, tuple[float, list[str]]] = {}
        self.present: set[str] = set()

    @property
    def members(self) -> set[str]:
        return {stream.viewer.member_id for stream in self.streams if stream.viewer.member_id}

    def advance(self, number: int, entry: Entry | None = None) -> Deliveries:
        """Return the events that bring the streams up to entry `number`. The caller holds `lock`."""
        if self.number is None or number <= self.number:
            return []
        is_next = number == self.number + 1
        due = [entry] if entry and is_next else _between(self.campaign_id, self.number, number)
        deliveries = [delivery for each in due for delivery in self._address(each)]
        self.number = number
        return deliveries

    def _address(self, entry: Entry) -> Deliveries:
        """Return each stream's event for the entry, rendered once for all who see it alike."""
        rendered: dict[tuple[Sight, bool], bytes] = {}
        deliveries, gm_differs = [], tells_gm_more(entry)
        for stream in self.streams:
            seen = update_sight(stream.viewer, entry)
            if seen is not None and entry.number > stream.after:
                way = (seen, gm_differs and stream.viewer.is_gm)
                if way not in rendered:
                    rendered[way] = entry_event(entry, seen, stream.viewer)
                deliveries.append((stream, rendered[way]))
        return deliveries


def _between(campaign_id: str, after: int, through: int) -> QuerySet[Entry]:
    entries = Entry.objects.filter(campaign_id=campaign_id, number__gt=after, number__lte=through)
    return with_card_data(entries).order_by("number")
