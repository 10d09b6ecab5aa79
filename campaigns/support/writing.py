"""The transaction that every change to a campaign runs in."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection, transaction

from campaigns.models import Campaign

# SQLite has one writer. A thread that waits for this lock is woken at once; SQLite's own wait polls.
_sqlite_writer = threading.RLock()
# The monotonic time at which a long job may write again.
_next_step = 0.0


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
    """Hold the campaign for one step of a long job, once other tables have had time to play.

    SQLite keeps no queue between processes: a server gets its turn only if the lock is often free. So the
    lock stays free for half as long as the last step held it. A job can prepare its next step meanwhile.
    """
    global _next_step
    if (rest := _next_step - time.monotonic()) > 0:
        time.sleep(rest)
    with writing(campaign):
        start = time.monotonic()
        yield
    if connection.vendor == "sqlite":
        end = time.monotonic()
        _next_step = end + (end - start) / 2
