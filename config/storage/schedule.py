"""Decides when the server brings its daily backup up to date, which takes longer the more data it has."""

import os
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.conf import settings
from django.db import Error as DatabaseError
from django.db import connection

from . import backups, daily, scratch

SECONDS_BEFORE_FIRST = 10
# While people play, each second of CPU that a backup took puts the next one off by this many seconds.
REST_PER_SECOND = 1000
# Docker kills a server 10 seconds after asking it to stop, and systemd 90 seconds after.
SECONDS_TO_STOP = 60
SECONDS_TO_STOP_IN_CONTAINER = 8


class Schedule:
    """Runs `daily.check` only if the database says that something was written. Use it from one thread."""

    def __init__(self) -> None:
        # The database's write marks at the previous look, and before the last check that went well.
        self.seen: str | None = None
        self.checked: str | None = None
        # The backup that the last check left as the newest. Someone may delete its file.
        self.backup: daily.Backup | None = None
        self.rest_until = 0.0

    def look(self, *, is_last: bool = False) -> None:
        mark = _write_mark()
        is_playing, self.seen = mark != self.seen, mark
        # `Path.exists` would raise, and so end all backups, if their disk is unreadable for a while.
        is_there = self.backup and os.path.exists(self.backup.path)  # noqa: PTH110
        if mark and mark == self.checked and is_there:
            return
        if is_playing and not is_last and time.monotonic() < self.rest_until:
            return
        started = time.thread_time()
        self.checked, self.backup = (mark, daily.newest()) if daily.check() else (None, None)
        self.rest_until = time.monotonic() + REST_PER_SECOND * (time.thread_time() - started)


@contextmanager
def backing_up() -> Iterator[None]:
    """Keep the daily backup up to date while the block runs, and once more when the block ends."""
    minutes = daily.minutes_between_checks()
    if not minutes:
        yield
        return
    stopping, done = threading.Event(), threading.Event()
    threading.Thread(
        target=_keep_looking, args=[minutes, stopping, done], name="backups", daemon=True
    ).start()
    yield
    stopping.set()
    with suppress(KeyboardInterrupt):
        if not done.wait(1):
            _tell("Backing up before stopping. Press Ctrl-C to skip that.")
            done.wait((SECONDS_TO_STOP_IN_CONTAINER if settings.IN_CONTAINER else SECONDS_TO_STOP) - 1)
    if not done.is_set():
        scratch.remove_own()
        _tell("Stopped before the backup was done. Nothing is lost, and the next start makes the backup.")


def _keep_looking(minutes: int, stopping: threading.Event, done: threading.Event) -> None:
    schedule, seconds = Schedule(), SECONDS_BEFORE_FIRST
    while not stopping.wait(seconds):
        schedule.look()
        seconds = minutes * 60
    schedule.look(is_last=True)
    connection.close()
    done.set()


def _write_mark() -> str | None:
    """Return a value that changes with every commit, or None if the database is out of reach."""
    with suppress(DatabaseError):
        connection.close_if_unusable_or_obsolete()
        return str(backups.ENGINES[connection.vendor].write_mark())
    return None


def _tell(message: str) -> None:
    # The server may be stopping because its terminal was closed.
    with suppress(OSError):
        print(message, file=sys.stderr)
