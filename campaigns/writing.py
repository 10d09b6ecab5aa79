"""The transaction that every change to a campaign runs in."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection, transaction
from django.db.models import QuerySet

from .compiled import compiled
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
            _lock(campaign.pk)
            yield


@compiled
def _lock(campaign_id: str) -> QuerySet[Campaign, tuple[str]]:
    return Campaign.objects.select_for_update(no_key=True).filter(pk=campaign_id).values_list("pk")


@contextmanager
def short_write(campaign: Campaign) -> Iterator[None]:
    """Hold the campaign for one step of a long job, then leave other tables time to play."""
    with writing(campaign):
        start = time.monotonic()
        yield
    if connection.vendor == "sqlite":
        # It keeps no queue between processes: a server gets its turn only if the lock is often free.
        time.sleep((time.monotonic() - start) / 2)
