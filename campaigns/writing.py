"""The transaction that every change to a campaign runs in."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection, transaction

from .models import Campaign

# SQLite has one writer. Threads that queue here are woken at once, where its busy handler would poll.
_sqlite_writer = threading.RLock()


@contextmanager
def writing(campaign: Campaign) -> Iterator[None]:
    """Hold the campaign for one atomic change. Read what the change depends on inside the block."""
    if connection.vendor == "sqlite":
        with _sqlite_writer, transaction.atomic():
            yield
    else:
        with transaction.atomic():
            list(Campaign.objects.select_for_update(no_key=True).filter(pk=campaign.pk).values_list("pk"))
            yield


@contextmanager
def short_write(campaign: Campaign) -> Iterator[None]:
    """Hold the campaign for one step of a long job, then leave other tables time to play."""
    with writing(campaign):
        start = time.monotonic()
        yield
    if connection.vendor == "sqlite":
        # It keeps no queue between processes: a server gets its turn only if the lock is often free.
        time.sleep((time.monotonic() - start) / 2)
