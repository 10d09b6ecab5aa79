"""Carries broadcasts to every process on a PostgreSQL database, the sender included."""

import json
import logging
import secrets
import threading
import time
from typing import Any

from django.db import connection

from .hub import HEARTBEAT_SECONDS, hub
from .room import Room

CHANNEL = "tableside"
LISTENER = "tableside-listener"
PROCESS = secrets.token_hex(6)
# A notification holds 8,000 bytes.
MAX_MEMBERS = 380

logger = logging.getLogger(__name__)


def tell(what: str, campaign_id: str, *details: Any) -> None:
    """Send news to every process. PostgreSQL passes it on when the transaction commits, in commit order."""
    if connection.vendor == "postgresql":
        message = json.dumps([PROCESS, what, campaign_id, *details], separators=(",", ":"))
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_notify(%s, %s)", [CHANNEL, message])


def start() -> None:
    """Start listening. Returns once this process hears the others, or has failed to for a few seconds."""
    if connection.vendor == "postgresql":
        listener.start()
        listener.listening.wait(5)


class Listener(threading.Thread):
    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.listening = threading.Event()
        # By campaign: the connected members that the other processes were last told of.
        self.told: dict[str, tuple[Room, set[str]]] = {}
        self.due: set[str] = set()
        self.next_reminder = 0.0

    def run(self) -> None:
        while True:
            try:
                self.listen()
            except Exception as error:
                logger.warning("Lost touch with the database; trying again. %s", error)
            # Whatever was broadcast meanwhile is lost, so every page must come back and ask.
            hub.drop_all()
            connection.close()
            time.sleep(1)

    def listen(self) -> None:
        params = connection.get_connection_params() | {"application_name": LISTENER}
        with connection.Database.connect(**params, autocommit=True) as line:  # type: ignore[attr-defined]
            line.execute(f"LISTEN {CHANNEL}")
            hub.drop_all()
            self.listening.set()
            while True:
                connection.close_if_unusable_or_obsolete()
                for notice in line.notifies(timeout=0.2):
                    self.hear(*json.loads(notice.payload))
                if time.monotonic() > self.next_reminder:
                    # A dead line is silent, and so is a killed process: presence expires unless repeated.
                    line.execute("SELECT 1")
                    self.next_reminder = time.monotonic() + HEARTBEAT_SECONDS
                    self.due.update(self.told)
                self.tell_presence()

    def hear(self, process: str, what: str, campaign_id: str, *details: Any) -> None:
        if what == "entry":
            hub.deliver(campaign_id, *details)
        elif what == "nudge":
            hub.nudge(campaign_id, *details)
        elif what == "drop":
            hub.drop(campaign_id)
        elif what == "presence" and process != PROCESS:
            members, asking = details
            hub.seen_elsewhere(campaign_id, process, members)
            if asking:
                self.due.add(campaign_id)

    def tell_presence(self) -> None:
        """Say who is connected here, where that has changed. A new room asks the others to answer."""
        rooms = {campaign_id: (room, room.members) for campaign_id, room in hub.rooms.copy().items()}
        for campaign_id in self.told.keys() - rooms.keys():
            tell("presence", campaign_id, [], False)
        for campaign_id, (room, members) in rooms.items():
            told_room, told_members = self.told.get(campaign_id, (None, None))
            if room is not told_room or members != told_members or campaign_id in self.due:
                tell("presence", campaign_id, sorted(members)[:MAX_MEMBERS], room is not told_room)
        self.told = rooms
        self.due.clear()


listener = Listener(name="relay", daemon=True)
