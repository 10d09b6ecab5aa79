import re
from typing import NamedTuple


class Event(NamedTuple):
    name: str
    data: str
    id: str


def parse(data):
    """Reads whole server-sent events as a browser does."""
    events, fields = [], []
    for line in re.split(r"\r\n|\r|\n", data.decode())[:-1]:
        if line:
            name, _, value = line.partition(":")
            fields.append((name, value.removeprefix(" ")))
        else:
            named = dict(fields)
            text = "\n".join(value for name, value in fields if name == "data")
            events.append(Event(named["event"], text, named.get("id", "")))
            fields = []
    return events


def entry_ids(events):
    return [event.id for event in events if event.name == "entry"]


class Heard:
    """For a page that has `events`."""

    @property
    def names(self):
        return [event.name for event in self.events]

    @property
    def entries(self):
        return entry_ids(self.events)
