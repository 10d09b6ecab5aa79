"""Pages with open streams, with the test in the gateway's place. They need the fixture `new_hub`."""

import asyncio
import time
from contextlib import suppress

import pytest

from rolls.log.live.hub import Hub, hub
from rolls.log.live.views import ARRIVED, STREAM
from tests.server.events import Heard, parse


@pytest.fixture
def new_hub(monkeypatch):
    loop = asyncio.new_event_loop()
    monkeypatch.setattr(hub, "__dict__", vars(Hub()) | {"loop": loop})
    yield
    loop.run_until_complete(loop.shutdown_asyncgens())
    loop.close()


@pytest.fixture
def committed(django_capture_on_commit_callbacks):
    return lambda: django_capture_on_commit_callbacks(execute=True)


class Page(Heard):
    def __init__(self, person, *, arrived=None, **query):
        environ = {ARRIVED: arrived or time.monotonic()}
        self.response = person.client.get(person.url("stream"), query, **environ)
        self.stream = self.response.wsgi_request.META.get(STREAM)
        self.received = self.response.content

    @property
    def events(self):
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
