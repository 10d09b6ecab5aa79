"""People who use a real server over HTTP, as its pages do."""

import socket
import threading
from contextlib import suppress

import httpx

from campaigns.models import new_id
from rolls.models import Entry
from tests.real_server import wait_for
from tests.server.events import Heard, parse

CSRF_TOKEN = "t" * 32


class Remote:
    def __init__(self, url, person, **options):
        self.person = person
        self.listeners = []
        self.http = httpx.Client(
            base_url=url,
            cookies=person.cookies | {person.csrf_cookie: CSRF_TOKEN},
            headers={"X-CSRFToken": CSRF_TOKEN, "HX-Request": "true"} | options.pop("headers", {}),
            timeout=30,
            **{"verify": False} | options,
        )

    def post(self, name, /, *args, **data):
        return self.http.post(self.person.url(name, *args), data={"key": new_id(), **data})

    def roll(self, character, skill, *, hero=False, **data):
        data |= {"hero": "on"} if hero else {}
        return self.post("roll", character, skill, **{"audience": "everyone", "target": 10, **data})

    def answer(self, call, character):
        return self.post("answer", call, character)

    def attempt(self, challenge, character, skill):
        return self.post("attempt", challenge, character, skill)

    def listen(self, *, reconnect=False):
        listener = Listener(self, reconnect)
        self.listeners.append(listener)
        listener.start()
        wait_for(lambda: "ready" in listener.names)
        return listener

    def close(self):
        for listener in self.listeners:
            listener.stop()
        self.http.close()


class Listener(Heard, threading.Thread):
    """Follows the stream. It resumes after the last entry that it received, if asked to reconnect."""

    def __init__(self, remote, reconnect):
        super().__init__(daemon=True)
        self.remote, self.reconnect = remote, reconnect
        self.stopped = threading.Event()
        self.events = []
        self.socket = None

    @property
    def present(self):
        return next((set(e.data.split()) for e in reversed(self.events) if e.name == "presence"), None)

    def run(self):
        while True:
            with suppress(httpx.TransportError):
                self.follow()
            if not self.reconnect or self.stopped.wait(0.05):
                return

    def follow(self):
        query = {"after": "".join(self.entries[-1:])}
        with self.remote.http.stream("GET", self.remote.person.url("stream"), params=query) as response:
            self.socket = response.extensions["network_stream"].get_extra_info("socket")
            rest = b""
            for chunk in response.iter_bytes() if response.status_code == 200 else ():
                whole, end, rest = (rest + chunk).rpartition(b"\n\n")
                self.events += parse(whole + end)

    def stop(self):
        while self.is_alive():
            self.stopped.set()
            with suppress(OSError):
                self.socket.shutdown(socket.SHUT_RDWR)
            self.join(0.05)


def log_of(campaign):
    """For `server.call`."""
    return list(Entry.objects.filter(campaign=campaign).order_by("number"))


def reloaded(row):
    """For `server.call`."""
    row.refresh_from_db()
    return row
