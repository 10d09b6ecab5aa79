"""Brings the database up to this release, and keeps two users of it from colliding."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from filelock import Timeout

from config import data_folder

from . import backups
from .releases import refuse_newer

MIGRATION_LOCK = 0x7AB1E51DE


def bring_up_to_date() -> None:
    with _one_migrator():
        executor = MigrationExecutor(connection)
        applied = executor.recorder.applied_migrations()
        refuse_newer(applied, "This database")
        if not executor.migration_plan(executor.loader.graph.leaf_nodes()):
            return
        if applied:
            print(
                f"Backed up to {backups.back_up(label='before-upgrade')} before upgrading.", file=sys.stderr
            )
        call_command("migrate", verbosity=0, interactive=False)


@contextmanager
def sole_server() -> Iterator[None]:
    """Refuse a second server on a SQLite file, since the two wouldn't hear of each other's rolls."""
    if connection.vendor != "sqlite":
        yield
        return
    try:
        held = data_folder.lock(settings.DATA_DIR, "server").acquire(blocking=False)
    except Timeout:
        raise CommandError(f"Tableside is already running on {settings.DATA_DIR}. Stop it first.") from None
    with held:
        yield


@contextmanager
def _one_migrator() -> Iterator[None]:
    if connection.vendor == "sqlite":
        with data_folder.lock(settings.DATA_DIR, "migration"):
            yield
        return
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
        yield
    finally:
        connection.close()
