"""Inserts many rows, in short transactions.

`bulk_create` would build its SQL while holding the write lock, for several times as long.
"""

from collections import deque
from collections.abc import Generator, Iterable, Iterator
from time import monotonic
from typing import Any

import msgspec
from django.db import connection
from django.db.models import BooleanField, DateTimeField

from campaigns.models import Campaign
from campaigns.support.sqlite_settings import sqlite_settings
from campaigns.support.writing import short_write

_SQLITE_SETTINGS = {
    # A 40 MB page cache has room for the indexes.
    "cache_size": -40_000,
    # These two keep disk syncs out of the write lock. The checkpoint afterwards syncs, as does any ordinary
    # commit.
    "wal_autocheckpoint": 0,
    "synchronous": "NORMAL",
    # `checking.py` has already verified every foreign key.
    "foreign_keys": "OFF",
}
# How long one transaction holds the write lock. A commit rewrites much the same index pages however many rows
# it has, so fewer commits are far cheaper.
_TURN_SECONDS = 0.06
# How many batches are prepared ahead, which is enough to fill one transaction.
_AHEAD = 4


class Batch:
    """Rows that are yet to be inserted, given as the values of each field. Times are in UTC."""

    def __init__(self, table: str, values: dict[Any, list[Any]]) -> None:
        columns = {
            field.column: _for_sqlite(field, column) if connection.vendor == "sqlite" else column
            for field, column in values.items()
            if any(value is not None for value in column)
        }
        quote = connection.ops.quote_name
        self.target = f"{quote(table)} ({', '.join(map(quote, columns))})"
        self.slots = ", ".join(["%s"] * len(columns))
        self.rows = deque(zip(*columns.values(), strict=True))

    def take_until(self, deadline: float) -> Iterator[tuple[Any, ...]]:
        """Yield and remove rows until the deadline, and always at least one."""
        while self.rows:
            yield self.rows.popleft()
            if monotonic() >= deadline:
                return


def _for_sqlite(field: Any, values: list[Any]) -> Iterable[Any]:
    """Convert a column to the form that SQLite stores.

    Adapting each value separately would take a tenth of an import's time.
    """
    if isinstance(field, DateTimeField):
        return [text and text.replace("T", " ").removesuffix("Z") for text in msgspec.to_builtins(values)]
    if isinstance(field, BooleanField) and not field.null:
        return map(int, values)
    return values


def insert(campaign: Campaign, batches: Iterable[Batch]) -> Generator[int, None, None]:
    """Insert checked rows in order, yielding how many each transaction saved. Close the generator to stop."""
    if connection.vendor == "postgresql":
        yield from (_copy(campaign, batch) for batch in batches)
        return
    waiting: deque[Batch] = deque()
    with sqlite_settings(_SQLITE_SETTINGS):
        for batch in batches:
            waiting.append(batch)
            while len(waiting) >= _AHEAD:
                yield _take_turn(campaign, waiting)
        while waiting:
            yield _take_turn(campaign, waiting)


def _copy(campaign: Campaign, batch: Batch) -> int:
    with (
        short_write(campaign),
        connection.wrap_database_errors,
        connection.cursor() as cursor,
        cursor.copy(f"COPY {batch.target} FROM STDIN") as copy,
    ):
        for row in batch.rows:
            copy.write_row(row)
    return len(batch.rows)


def _take_turn(campaign: Campaign, waiting: deque[Batch]) -> int:
    """Insert rows in one transaction of a fixed duration, so that tables wait no longer on a slow machine."""
    saved = 0
    with connection.cursor() as cursor, short_write(campaign):
        deadline = monotonic() + _TURN_SECONDS
        while waiting and not (saved and monotonic() >= deadline):
            batch = waiting[0]
            sql = f"INSERT INTO {batch.target} VALUES ({batch.slots})"
            cursor.executemany(sql, batch.take_until(deadline))  # type: ignore[arg-type]
            saved += cursor.rowcount
            if not batch.rows:
                waiting.popleft()
    if not connection.in_atomic_block:
        _checkpoint()
    return saved


def _checkpoint() -> None:
    """Move the write-ahead log into the database file, so that another table's next roll doesn't have to.

    SQLite leaves the file unsynced if anyone commits while it copies, so a second, short pass follows.
    """
    with connection.cursor() as cursor:
        for _ in range(2):
            cursor.execute("PRAGMA wal_checkpoint(PASSIVE)")
