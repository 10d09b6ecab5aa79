import subprocess
from contextlib import ExitStack
from zipfile import ZipFile

import psycopg
import pytest
from django.db import connection

from rolls.demo import create_demo
from tests.real_server import POSTGRESQL
from tests.remote_group import seat_group
from tests.server.administered import EXTENSION, OTHER_TABLE, OWN_SCHEMA, plain_roles_database
from tests.server.stored import FOLDER

pytestmark = pytest.mark.skipif(not POSTGRESQL, reason="Set DATABASE_URL to a PostgreSQL server.")

# Made by pg_dump 15, as a role with a schema of its own, in a database with an extension.
OLD_BACKUP = FOLDER / "1.0.0/postgresql-backup.zip"


@pytest.fixture
def administered(new_server):
    with ExitStack() as databases:
        yield lambda *statements: new_server(
            env={"DATABASE_URL": databases.enter_context(plain_roles_database(*statements))}
        )


def rows():
    """Return every row as JSON, since a restored table's columns may be in another order."""
    tables = connection.introspection.django_table_names(only_existing=True)
    with connection.cursor() as cursor:
        return {
            table: sorted(cursor.execute(f'SELECT to_jsonb(row)::text FROM "{table}" row').fetchall())
            for table in [*tables, "django_migrations"]
        }


def ask(server, query):
    with psycopg.connect(server.env["DATABASE_URL"]) as database:
        return database.execute(query).fetchall()


def played_on(server):
    server.start().kill()
    server.call(create_demo)
    return server


def changed_copy(backup, folder, old, new):
    with ZipFile(backup) as original, ZipFile(folder / "changed.zip", "w") as copy:
        assert old in original.read("database")
        for name in original.namelist():
            copy.writestr(name, original.read(name).replace(old, new, 1))
    return folder / "changed.zip"


def restore(server, backup):
    done = server.run("restore", backup)
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize("statement", [OWN_SCHEMA, EXTENSION, OTHER_TABLE])
def test_a_backup_restores_whatever_else_the_database_holds(administered, statement, tmp_path):
    others = "SELECT oid FROM pg_class WHERE relname IN ('pg_buffercache', 'members_of_the_club')"
    server = played_on(administered(statement))
    before = server.call(rows), ask(server, others)
    assert server.run("backup", tmp_path / "evening.zip").returncode == 0
    server.call(seat_group)

    restore(server, tmp_path / "evening.zip")
    assert (server.call(rows), ask(server, others)) == before
    assert ask(server, "SELECT reloptions FROM pg_class WHERE relname = 'rolls_entry'") != [(None,)]
    assert server.call(seat_group).ana.user.pk > len(before[0]["campaigns_user"])


def test_a_backup_from_a_newer_pg_dump_restores(administered, tmp_path):
    # pg_dump 17 writes the first, which no earlier server knows. The second stands for those to come.
    newer = b"SET transaction_timeout = 0;\nSET yet_to_be_invented = 0;\nSET lock_timeout"
    server = administered(OWN_SCHEMA, EXTENSION)
    restore(server, changed_copy(OLD_BACKUP, tmp_path, b"SET lock_timeout", newer))
    assert ask(server, "SELECT count(*) FROM campaigns_campaign") == [(2,)]


@pytest.mark.parametrize(
    ("old", "new"),
    [(b".rolls_entry (id", b".lost (id"), (b"\tdemo:0\t", b"\t"), (b"\\.\n", b"")],
    ids=["a table is missing", "a row is short", "an end mark is missing"],
)
def test_a_dump_with_wrong_rows_changes_nothing(administered, tmp_path, old, new):
    server = played_on(administered())
    before = server.call(rows)
    done = server.run("restore", changed_copy(OLD_BACKUP, tmp_path, old, new))
    assert done.stderr == "The database in that backup is damaged. Nothing was changed.\n"
    assert server.call(rows) == before


def test_what_a_restore_replaced_loads_with_psql(administered):
    indexes = "SELECT count(*) FROM pg_indexes WHERE schemaname = current_schema()"
    server, empty = played_on(administered()), administered()
    before = server.call(rows), ask(server, indexes)
    restore(server, OLD_BACKUP)
    (dump,) = server.data_dir.glob("backups/replaced-*/database.sql")
    psql = ["psql", "--no-psqlrc", "--set=ON_ERROR_STOP=1", f"--file={dump}", empty.env["DATABASE_URL"]]
    subprocess.run(psql, check=True, capture_output=True)
    assert (empty.call(rows), ask(empty, indexes)) == before
