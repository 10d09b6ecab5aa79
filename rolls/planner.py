"""Tells SQLite's query planner what a long log looks like.

Without statistics it takes a campaign for ten entries, and so reads all of one sooner than use the index
of a session or a skill. Fixed figures give the same plans on the first day as in the tenth year.
"""

from typing import Any

from django.db import connections

from .models import Entry

ENTRIES = 1_000_000
# How many different values a column has among them. Any other column tells nearly all entries apart.
VALUES = {
    "campaign_id": 10,
    "outcome": 5,
    "kind": 5,
    "character_id": 100,
    "skill_id": 500,
    "session_id": 5_000,
    "round_id": 50_000,
    "challenge_id": 100_000,
}


def describe_log(using: str, **kwargs: Any) -> None:
    """Runs after migrations, which may have changed the indexes."""
    if connections[using].vendor != "sqlite":
        return
    table = Entry._meta.db_table
    with connections[using].cursor() as cursor:
        # This makes the table of statistics, and at the end loads it, without measuring anything.
        cursor.execute("ANALYZE sqlite_master")
        cursor.execute("DELETE FROM sqlite_stat1 WHERE tbl = %s", [table])
        for (index,) in cursor.execute("SELECT name FROM pragma_index_list(%s)", [table]).fetchall():
            rows = [ENTRIES]
            for (column,) in cursor.execute(
                "SELECT name FROM pragma_index_info(%s) ORDER BY seqno", [index]
            ).fetchall():
                rows.append(max(rows[-1] // VALUES.get(column, ENTRIES), 1))
            cursor.execute(
                "INSERT INTO sqlite_stat1 VALUES (%s, %s, %s)", [table, index, " ".join(map(str, rows))]
            )
        cursor.execute("ANALYZE sqlite_master")
