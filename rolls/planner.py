"""Tells the database's query planner what a long log looks like.

A planner assumes that a campaign which it has not measured has few entries. It then reads the whole campaign
instead of using the index of a session or a skill. SQLite gets fixed figures, which give the same plans on
the first day as in the tenth year. PostgreSQL measures for itself, but by default only when the table has
grown by a tenth.

`PRAGMA optimize` can't replace the fixed figures: the server's other connections stay open, and never load
the new measurements.
"""

from typing import Any

from django.db import connection, connections

from rolls.models import Entry

TABLE = Entry._meta.db_table
MEASURE_EVERY = 2_000
ENTRIES = 1_000_000
# How many different values each column has among `ENTRIES` entries. Any other column is nearly unique.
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
    """Give the planner its figures. Call after migrations, which may have changed the indexes."""
    with connections[using].cursor() as cursor:
        if connections[using].vendor == "sqlite":
            _fix_figures(cursor)
        else:
            often = f"autovacuum_analyze_scale_factor = 0, autovacuum_analyze_threshold = {MEASURE_EVERY}"
            cursor.execute(f"ALTER TABLE {TABLE} SET ({often})")


def measure_now() -> None:
    """Have PostgreSQL measure its tables. Call after adding a whole campaign."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("ANALYZE")


def _fix_figures(cursor: Any) -> None:
    # This statement creates the table of statistics without measuring anything.
    # At the end it reloads that table.
    cursor.execute("ANALYZE sqlite_master")
    cursor.execute("DELETE FROM sqlite_stat1 WHERE tbl = %s", [TABLE])
    for (index,) in cursor.execute("SELECT name FROM pragma_index_list(%s)", [TABLE]).fetchall():
        columns = cursor.execute("SELECT name FROM pragma_index_info(%s) ORDER BY seqno", [index])
        rows = [ENTRIES]
        for (column,) in columns.fetchall():
            rows.append(max(rows[-1] // VALUES.get(column, ENTRIES), 1))
        figures = " ".join(map(str, rows))
        cursor.execute("INSERT INTO sqlite_stat1 VALUES (%s, %s, %s)", [TABLE, index, figures])
    cursor.execute("ANALYZE sqlite_master")
