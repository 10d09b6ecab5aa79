"""One campaign's open streams in this process, and how far through its log they are."""

import threading
from collections.abc import Iterator

from django.db.models import QuerySet

from rolls.models import Entry

from ..cards import with_card_data
from ..visibility import Sight, update_sight
from .events import entry_event
from .stream import Stream

Mail = list[tuple[Stream, bytes]]


class Room:
    def __init__(self, campaign_id: str) -> None:
        self.campaign_id = campaign_id
        # Replaced, never changed, so that any thread may read it.
        self.streams: tuple[Stream, ...] = ()
        # Held while entries are rendered and posted, which keeps them in order.
        self.lock = threading.Lock()
        # The last entry posted. None until the first stream has found the end of the log.
        self.number: int | None = None
        # Who is connected to other processes: by process, when it said so and the members' ids.
        self.elsewhere: dict[str, tuple[float, list[str]]] = {}
        self.present: set[str] = set()

    @property
    def members(self) -> set[str]:
        return {stream.viewer.member_id for stream in self.streams if stream.viewer.member_id}

    def advance(self, number: int, entry: Entry | None = None) -> Iterator[Mail]:
        """What to send to bring the streams up to entry `number`. Hold `lock`."""
        if self.number is None or number <= self.number:
            return
        is_next = number == self.number + 1
        for due in [entry] if entry and is_next else _between(self.campaign_id, self.number, number):
            yield self._address(due)
        self.number = number

    def _address(self, entry: Entry) -> Mail:
        """Return each stream's event for the entry, rendered once for all who see it alike."""
        rendered: dict[Sight, bytes] = {}
        mail = []
        for stream in self.streams:
            seen = update_sight(stream.viewer, entry)
            if seen is not None and entry.number > stream.after:
                if seen not in rendered:
                    rendered[seen] = entry_event(entry, seen, stream.viewer.ruleset)
                mail.append((stream, rendered[seen]))
        return mail


def _between(campaign_id: str, after: int, through: int) -> QuerySet[Entry]:
    entries = Entry.objects.filter(campaign_id=campaign_id, number__gt=after, number__lte=through)
    return with_card_data(entries).order_by("number")
