import os
import shutil
import subprocess
from pathlib import Path

from django.core.management import CommandError
from django.db import connection


def dump(to: Path) -> None:
    _run("pg_dump", "--no-owner", "--no-privileges", f"--file={to}")


def check(dump: Path) -> None:
    from rolls.live.relay import LISTENER  # This module is imported before Django is set up.

    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND application_name = %s",
            [LISTENER],
        )
        if cursor.fetchone():
            raise CommandError("Tableside is already running on this database. Stop it first.")


def replace(backup: Path, *, keep_in: Path) -> None:
    """In one transaction, so a failure leaves the database as it was."""
    dump(keep_in / "database.sql")
    tables = map(connection.ops.quote_name, connection.introspection.table_names())
    drops = [f"--command=DROP TABLE {table} CASCADE" for table in tables]
    # A dump holds none of the planner's statistics.
    steps = [*drops, f"--file={backup}", "--command=ANALYZE"]
    _run("psql", "--no-psqlrc", "--single-transaction", "--set=ON_ERROR_STOP=1", *steps)


def _run(program: str, *arguments: str) -> None:
    from psycopg.conninfo import make_conninfo  # An optional dependency.

    if not shutil.which(program):
        raise CommandError(f"This needs PostgreSQL's {program}, which is not on the PATH.")
    params = {k: v for k, v in connection.get_connection_params().items() if isinstance(v, str | int)}
    # The password goes in the environment, where other users can't list it.
    password = {"PGPASSWORD": str(params.pop("password"))} if "password" in params else {}
    done = subprocess.run(
        [program, f"--dbname={make_conninfo('', **params)}", "--no-password", *arguments],
        env=os.environ | password,
        capture_output=True,
        text=True,
    )
    if done.returncode:
        raise CommandError(f"{program} failed: {done.stderr.strip()}")
