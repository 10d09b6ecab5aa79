"""An upgrade that dies part of the way leaves the data, and one backup, as the old release can open them."""

import json
import subprocess
import sys
from zipfile import ZipFile

from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from tests.real_server import POSTGRESQL
from tests.server.stored import FOLDER
from tests.server.test_stored_installs import assert_everyone_plays_on

ENGINE = "postgresql" if POSTGRESQL else "sqlite"
OLD_BACKUP = FOLDER / f"1.0.0/{ENGINE}-backup.zip"
KILLED = 9
# Runs `tableside`, and dies just before it records its Nth migration.
DIE_AT_A_MIGRATION = f"""
import itertools, os, sys
from django.db.migrations.recorder import MigrationRecorder
from config.cli import main

last, count, record = int(sys.argv.pop(1)), itertools.count(1), MigrationRecorder.record_applied
MigrationRecorder.record_applied = lambda *args: os._exit({KILLED}) if next(count) == last else record(*args)
main()
"""


def kill_upgrade_at(migration, server):
    """Return what the command printed before it died."""
    command = [sys.executable, "-c", DIE_AT_A_MIGRATION, str(migration), "export"]
    done = subprocess.run(command, env=server.env, capture_output=True, text=True)
    assert done.returncode == KILLED, done.stderr
    return done.stderr


def applied_migrations():
    return set(MigrationRecorder(connection).applied_migrations())


def migrations_in(backup):
    with ZipFile(backup) as archive:
        return set(map(tuple, json.loads(archive.read("contents.json"))["migrations"]))


def rename_the_campaigns():
    with connection.cursor() as cursor:
        cursor.execute("UPDATE campaigns_campaign SET name = 'Played on'")


def on_the_old_release(new_server):
    server = new_server()
    assert server.run("restore", OLD_BACKUP).returncode == 0
    return server


def test_every_restart_names_the_one_backup_that_the_old_release_opens(new_server):
    server = on_the_old_release(new_server)
    printed = [kill_upgrade_at(migration, server) for migration in (3, 6)]
    assert server.call(applied_migrations) == migrations_in(OLD_BACKUP)

    printed.append(server.start().output)
    (backup,) = server.data_dir.glob("backups/before-upgrade-*")
    assert migrations_in(backup) == migrations_in(OLD_BACKUP)
    assert [str(backup) in text for text in printed] == [True] * 3
    assert_everyone_plays_on(server, FOLDER / f"1.0.0/{ENGINE}-browsers.json")


def test_play_on_the_old_release_after_a_killed_upgrade_gets_a_new_backup(new_server):
    server = on_the_old_release(new_server)
    kill_upgrade_at(3, server)
    server.call(rename_the_campaigns)

    printed = kill_upgrade_at(3, server)
    _, newer = sorted(server.data_dir.glob("backups/before-upgrade-*"))
    assert str(newer) in printed
    assert migrations_in(newer) == migrations_in(OLD_BACKUP)
    with ZipFile(newer) as archive:
        assert b"Played on" in archive.read("database")
