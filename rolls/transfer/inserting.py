"""Inserts many rows, in one short transaction for each batch."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from django.db import connection

from campaigns.models import Campaign
from campaigns.writing import short_write

# Room for the indexes, which every batch touches all over, and no checkpoint inside a commit.
_SQLITE_SETTINGS = {"cache_size": -40_000, "wal_autocheckpoint": 0}
_CHECKPOINT_EVERY = 8


class Inserter:
    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self._batches = 0

    def insert(self, table: str, columns: dict[str, Iterable[Any]]) -> None:
        """Insert rows, given as the values of each column.

        `bulk_create` would build its SQL while holding the write lock, for several times as long.
        """
        rows = list(zip(*columns.values(), strict=True))
        quote = connection.ops.quote_name
        target = f"{quote(table)} ({', '.join(map(quote, columns))})"
        if connection.vendor == "postgresql":
            self._copy(target, rows)
        else:
            self._insert(target, rows)

    def _copy(self, target: str, rows: list[Any]) -> None:
        with (
            short_write(self.campaign),
            connection.wrap_database_errors,
            connection.cursor() as cursor,
            cursor.copy(f"COPY {target} FROM STDIN") as copy,
        ):
            for row in rows:
                copy.write_row(row)

    def _insert(self, target: str, rows: list[Any]) -> None:
        slots = ", ".join(["%s"] * len(rows[0]))
        with connection.cursor() as cursor:
            with short_write(self.campaign):
                cursor.executemany(f"INSERT INTO {target} VALUES ({slots})", rows)
            self._batches += 1
            if self._batches % _CHECKPOINT_EVERY == 0 and not connection.in_atomic_block:
                cursor.execute("PRAGMA wal_checkpoint(PASSIVE)")


@contextmanager
def inserting(campaign: Campaign) -> Iterator[Inserter]:
    """Set this thread's connection up for many inserts, and put it back afterwards."""
    settings = _SQLITE_SETTINGS if connection.vendor == "sqlite" else {}
    before = {name: _swap(name, value) for name, value in settings.items()}
    try:
        yield Inserter(campaign)
    finally:
        for name, value in before.items():
            _swap(name, value)


def _swap(pragma: str, value: int) -> int:
    with connection.cursor() as cursor:
        [before] = cursor.execute(f"PRAGMA {pragma}").fetchone()
        cursor.execute(f"PRAGMA {pragma} = {value}")
    return before
