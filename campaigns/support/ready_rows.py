"""A bulk insert whose SQL and values are prepared before the write lock is taken.

`bulk_create` builds its SQL while holding the lock, which takes several times as long as running the SQL.
"""

from collections.abc import Iterable, Sequence
from typing import Any

from django.db import connections


class ReadyRows:
    """Create this before the transaction, and call `save` inside it.

    For a row that already exists, only the `updated` fields are written.
    """

    def __init__(self, model: Any, rows: Iterable[Any], updated: Sequence[str] = ()) -> None:
        self._connection = connection = connections["default"]
        meta, quote = model._meta, connection.ops.quote_name
        fields = meta.concrete_fields
        columns, slots = ", ".join(quote(each.column) for each in fields), ", ".join(["%s"] * len(fields))
        self._sql = f"INSERT INTO {quote(meta.db_table)} ({columns}) VALUES ({slots})"
        if changed := [quote(meta.get_field(name).column) for name in updated]:
            settings = ", ".join(f"{column} = EXCLUDED.{column}" for column in changed)
            self._sql += f" ON CONFLICT ({quote(meta.pk.column)}) DO UPDATE SET {settings}"
        self._values = [
            [each.get_db_prep_save(each.pre_save(row, row._state.adding), connection) for each in fields]
            for row in rows
        ]

    def save(self) -> None:
        if self._values:
            with self._connection.cursor() as cursor:
                cursor.executemany(self._sql, self._values)
