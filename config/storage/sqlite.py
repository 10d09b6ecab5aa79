import sqlite3
from contextlib import closing
from pathlib import Path

from django.core.management import CommandError
from django.db import connection

from campaigns.support.sqlite_settings import sqlite_settings
from config.data_folder import DATABASE

from .contents import DAMAGED, Contents


def dump(to: Path) -> None:
    """Write a temporary copy. Syncing it would make a roll's own commit wait for the disk."""
    with sqlite_settings({"synchronous": "OFF"}), connection.cursor() as cursor:
        cursor.execute("VACUUM INTO %s", [str(to)])


def dump_size() -> int:
    """Return the most bytes that a dump can take."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")
        return int(cursor.fetchone()[0])


def write_mark() -> int:
    """Return a number that changes when another connection commits. It compares only on one connection."""
    with connection.cursor() as cursor:
        cursor.execute("PRAGMA data_version")
        return int(cursor.fetchone()[0])


def check(dump: Path) -> None:
    with closing(sqlite3.connect(dump)) as database:
        try:
            sound = database.execute("PRAGMA quick_check").fetchall() == [("ok",)]
        except sqlite3.DatabaseError:
            sound = False
    if not sound:
        raise CommandError(DAMAGED)


def replace(dump: Path, contents: Contents, *, keep_in: Path) -> None:
    """Give the dump the database's file name, so that `swap` installs it together with the secret key."""
    connection.close()
    dump.replace(dump.with_name(DATABASE))
