"""Delivers the log to open pages. The database is the truth: any page can resume from an entry's id."""

from .broadcast import drop, nudge, publish
from .views import open_stream, stream_cursor

__all__ = ["drop", "nudge", "open_stream", "publish", "stream_cursor"]
