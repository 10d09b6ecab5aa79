"""Many rows that are saved in one transaction.

`bulk_create` would build its SQL while holding the write lock, for several times as long as the saving takes.
"""

from collections.abc import Iterable, Sequence
from typing import Any

from django.db import connections


class ReadyRows:
    """Make it before the transaction, and save it inside. Rows that exist get only the `updated` fields."""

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
