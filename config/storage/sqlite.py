import sqlite3
from contextlib import closing
from pathlib import Path

from django.core.management import CommandError
from django.db import connection


def dump(to: Path) -> None:
    with connection.cursor() as cursor:
        cursor.execute("VACUUM INTO %s", [str(to)])


def check(dump: Path) -> None:
    with closing(sqlite3.connect(dump)) as database:
        try:
            sound = database.execute("PRAGMA quick_check").fetchall() == [("ok",)]
        except sqlite3.DatabaseError:
            sound = False
    if not sound:
        raise CommandError("The database in that backup is damaged. Nothing was changed.")


def replace(dump: Path, *, keep_in: Path) -> None:
    """Moves the old files without opening them, since they may be what is broken."""
    connection.close()
    database = Path(connection.settings_dict["NAME"])
    for file in sorted(database.parent.glob(f"{database.name}*")):
        file.replace(keep_in / file.name)
    dump.chmod(0o600)
    dump.replace(database)
