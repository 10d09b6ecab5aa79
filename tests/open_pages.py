"""Pages with open streams, with the test in the gateway's place. They need the fixture `new_hub`."""

import asyncio
import re
import time
from contextlib import contextmanager, suppress

import pytest
from bs4 import BeautifulSoup

from rolls.log.live import stream_cursor
from rolls.log.live.hub import hub
from rolls.log.live.views import ARRIVED, STREAM
from rolls.log.visibility import Viewer
from tests.server.events import Heard, parse


def start_hub(monkeypatch, loop):
    monkeypatch.setattr(hub, "__dict__", {"loop": loop})
    hub.__init__()
    hub.queued = []
    hub.updates.queue = hub.queued.append


def send_updates():
    """Render after a whole move, as the server does. Only this thread can read the test's transaction."""
    while hub.queued:
        hub.updates.send(hub.queued.pop())


@pytest.fixture
def new_hub(monkeypatch):
    loop = asyncio.new_event_loop()
    start_hub(monkeypatch, loop)
    yield
    loop.run_until_complete(loop.shutdown_asyncgens())
    loop.close()


@pytest.fixture
def committed(new_hub, django_capture_on_commit_callbacks):
    @contextmanager
    def commit_and_update():
        with django_capture_on_commit_callbacks(execute=True):
            yield
        send_updates()

    return commit_and_update


class Page(Heard):
    def __init__(self, person, *, arrived=None, **query):
        environ = {ARRIVED: arrived or time.monotonic()}
        self.response = person.client.get(person.url("stream"), query, **environ)
        self.stream = self.response.wsgi_request.META.get(STREAM)
        self.received = self.response.content

    @property
    def events(self):
        send_updates()
        hub.loop.run_until_complete(self._listen())
        return parse(self.received)

    @property
    def is_open(self):
        return bool(self.events and self.stream and not self.stream.closed)

    async def _listen(self):
        with suppress(TimeoutError):
            async with asyncio.timeout(0):
                if self.stream:
                    async for events in self.stream:
                        self.received += events


class BoardPage(Page):
    """A table page, which puts its board together from the stream as static/js/board.js does."""

    def __init__(self, person, **query):
        cursor = stream_cursor(Viewer.of(person.member))
        super().__init__(person, after=cursor, **{"as": ""}, **query)
        self.shown, self.drawn = {}, 0

    def _sent(self, *names, after=0):
        events = (each for each in self.events[after:] if each.name in names)
        htmls = (re.sub(r'"key": "\w+"', "", each.data) for each in events)
        return [part for html in htmls for part in BeautifulSoup(html, "html.parser")(recursive=False)]

    @property
    def changed(self):
        return [part["id"] for part in self._sent("parts")]

    @property
    def parts(self):
        """The HTML of each, by id."""
        shown, new, self.drawn = self.shown, self._sent("board", "parts", after=self.drawn), len(self.events)
        for part in new:
            if part.has_attr("data-gone"):
                del shown[part["id"]]
            elif part.has_attr("data-slot"):
                shown[part["id"]] = part
            else:
                for piece in filter(None, [each.find(id=part["id"]) for each in shown.values()]):
                    piece.replace_with(part)
        return {name: str(part) for name, part in shown.items()}


class AwayPage(BoardPage):
    """A player's page away from the table."""

    def __init__(self, person, **query):
        super().__init__(person, **{"away": "asks"} | query)

    @property
    def asks(self):
        parts = (BeautifulSoup(html, "html.parser") for html in self.parts.values())
        return sorted(ask.text for part in parts for ask in part.select("[data-ask]"))
