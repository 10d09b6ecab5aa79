"""Migrates the database to this release, and stops two processes from migrating or serving it at once."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.conf import settings
from django.core.management import CommandError, call_command
from django.core.management.commands import migrate
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from filelock import Timeout

from config import data_folder

from . import backups, postgresql
from .releases import refuse_newer

MIGRATION_LOCK = 0x7AB1E51DE


def bring_up_to_date() -> None:
    if connection.vendor == "postgresql":
        postgresql.refuse_other_encodings()
    with _one_migrator():
        executor = MigrationExecutor(connection)
        applied = executor.recorder.applied_migrations()
        refuse_newer(applied, "This database")
        if not executor.migration_plan(executor.loader.graph.leaf_nodes()):
            return
        if applied:
            print(f"Backed up to {backups.back_up_before_upgrade()} before upgrading.", file=sys.stderr)
        # Use one transaction, so that a failed or killed upgrade leaves the old release's database intact.
        # SQLite can alter a table only with foreign key checks off, and can't turn them off in a transaction.
        with connection.constraint_checks_disabled(), transaction.atomic():
            call_command(_MigrateInTransaction(), verbosity=0, interactive=False)


class _MigrateInTransaction(migrate.Command):
    def migration_progress_callback(self, action: str, migration: Any = None, fake: bool = False) -> None:
        # PostgreSQL won't alter a table that has deferred constraint checks pending, so run them now.
        if action == "apply_success" and connection.vendor == "postgresql":
            connection.check_constraints()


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
