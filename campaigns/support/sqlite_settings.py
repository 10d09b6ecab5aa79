"""Changes the settings of this thread's SQLite connection for one long job."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from django.db import connection


@contextmanager
def sqlite_settings(settings: Mapping[str, object]) -> Iterator[None]:
    """Set these pragmas, and restore them afterwards."""
    # SQLite refuses some settings inside a transaction.
    wanted = {} if connection.in_atomic_block else settings
    before = {name: _swap(name, value) for name, value in wanted.items()}
    try:
        yield
    finally:
        for name, value in before.items():
            _swap(name, value)


def _swap(pragma: str, value: object) -> int:
    with connection.cursor() as cursor:
        [before] = cursor.execute(f"PRAGMA {pragma}").fetchone()
        cursor.execute(f"PRAGMA {pragma} = {value}")
    return before
