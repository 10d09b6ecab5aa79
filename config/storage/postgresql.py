"""Backs up and restores Tableside's own tables, over Django's connection.

Anything else in the database, such as schemas and extensions, is left alone.
"""

from pathlib import Path

from django.apps import apps
from django.core.management import CommandError
from django.core.management.color import no_style
from django.db import DataError, IntegrityError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model

from config.data_folder import flush

from . import copy_blocks
from .contents import DAMAGED, Contents


def dump(to: Path) -> None:
    """Write a script for `psql`, which is how release 1.0.0 restores. `replace` reads only its rows."""
    with to.open("wb") as file, transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        models = _models()
        tables, indexes_and_keys = _definitions(models)
        file.write(_script(["SET client_encoding = 'UTF8';", *tables]))
        for table in _tables():
            copy_blocks.write(table, file)
        file.write(_script([*indexes_and_keys, *_sequence_resets(models)]))
    flush(to)


def dump_size() -> int:
    """Estimate the bytes of a dump, which spells each byte of a picture with two characters."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT sum(pg_table_size(name)) FROM unnest(%s::regclass[]) AS name", [_tables()])
        return 2 * int(cursor.fetchone()[0])


def write_mark() -> str:
    """Return a text that changes whenever a transaction that wrote ends, in any database of the cluster."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_current_snapshot()::text")
        return str(cursor.fetchone()[0])


def refuse_other_encodings() -> None:
    """Refuse a database that would fail on some of what people type, such as a curly apostrophe."""
    with connection.cursor() as cursor:
        cursor.execute("SHOW server_encoding")
        (encoding,) = cursor.fetchone()
    if encoding != "UTF8":
        raise CommandError(
            f"This database's encoding is {encoding}, and Tableside needs UTF8. Make another with "
            "`createdb --encoding=UTF8 --locale=C.UTF-8 --template=template0`. To keep your data, run "
            "`tableside backup` on this database and `tableside restore` on the new one."
        )


def check(dump: Path) -> None:
    from rolls.log.live.relay import LISTENER  # This module is imported before Django is set up.

    refuse_other_encodings()
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND application_name = %s",
            [LISTENER],
        )
        if cursor.fetchone():
            raise CommandError("Tableside is already running on this database. Stop it first.")


def replace(backup: Path, contents: Contents, *, keep_in: Path) -> None:
    """Recreate the tables by running the backup's migrations, and load its rows, in one transaction.

    The backup's own SQL statements are not run. In a backup made by `pg_dump`, they depend on that program's
    version and on the schemas and extensions of the source database.
    """
    from rolls import planner  # This module is imported before Django is set up.

    dump(keep_in / "database.sql")
    with transaction.atomic():
        _execute([f"DROP TABLE {connection.ops.quote_name(table)} CASCADE" for table in _tables()])
        _migrate(contents.migrations)
        _fill(backup)
        planner.describe_log(connection.alias)
        planner.measure_now()


def _migrate(migrations: list[tuple[str, str]]) -> None:
    executor = MigrationExecutor(connection)
    whole_plan = executor.migration_plan(executor.loader.graph.leaf_nodes())
    plan = [(step, backwards) for step, backwards in whole_plan if (step.app_label, step.name) in migrations]
    executor.migrate([], plan)


def _fill(backup: Path) -> None:
    models, tables = _models(), _tables()
    _execute(connection.ops.sql_flush(no_style(), tables))
    try:
        with backup.open("rb") as file:
            filled = copy_blocks.load(tables, file)
        connection.check_constraints()
    except (DataError, IntegrityError):
        raise CommandError(DAMAGED) from None
    if filled != set(tables):
        raise CommandError(DAMAGED)
    _execute(_sequence_resets(models))


def _tables() -> list[str]:
    """List Tableside's tables by their prefixes, which also finds those that a later release made."""
    migrated = {label for label, _ in MigrationRecorder(connection).applied_migrations()}
    known = {model._meta.app_label for model in apps.get_models()}
    prefixes = tuple(f"{label}_" for label in {"django", *migrated, *known})
    return [table for table in connection.introspection.table_names() if table.startswith(prefixes)]


def _models() -> list[type[Model]]:
    """List the models as of the applied migrations, which may be older than this release's."""
    loader = MigrationLoader(connection)
    applied = [key for key in loader.graph.nodes if key in loader.applied_migrations]
    return [MigrationRecorder.Migration, *loader.project_state(applied).apps.get_models()]


def _definitions(models: list[type[Model]]) -> tuple[list[str], list[str]]:
    """Return the statements that go before the rows, and those that go after."""
    with connection.schema_editor(collect_sql=True, atomic=False) as editor:
        for model in models:
            editor.create_model(model)
        count = len(editor.collected_sql)
    return editor.collected_sql[:count], editor.collected_sql[count:]


def _sequence_resets(models: list[type[Model]]) -> list[str]:
    joins = [field.remote_field.through for model in models for field in model._meta.local_many_to_many]
    return connection.ops.sequence_reset_sql(no_style(), [*models, *filter(None, joins)])


def _script(statements: list[str]) -> bytes:
    return "".join(f"{statement}\n" for statement in statements).encode()


def _execute(statements: list[str]) -> None:
    with connection.cursor() as cursor:
        for statement in statements:
            cursor.execute(statement)
