import shutil

import httpx
import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from campaigns.models import Campaign
from config.storage.releases import refuse_newer
from tests.remote_group import seat_group

SQLITE = {"DATABASE_URL": ""}


def campaign_ids():
    return set(Campaign.objects.values_list("pk", flat=True))


def pretend_a_later_release_ran():
    MigrationRecorder(connection).record_applied("rolls", "9999_from_the_future")


def undo_the_last_migration():
    call_command("migrate", "sessions", "zero", verbosity=0)


def test_restore_brings_back_the_data_and_the_sign_ins(server, new_server, tmp_path):
    group = server.call(seat_group)
    assert server.run("backup", tmp_path / "evening.zip").returncode == 0
    assert (tmp_path / "evening.zip").stat().st_mode & 0o077 == 0

    other = new_server(migrated=True).start()
    replaced = other.call(seat_group)
    assert "Stop it first" in wait_until_served(other).run("restore", tmp_path / "evening.zip").stderr
    assert other.call(campaign_ids) == {replaced.campaign.pk}

    other.kill()
    # Safari unpacks a download.
    shutil.unpack_archive(tmp_path / "evening.zip", tmp_path / "evening")
    done = other.run("restore", tmp_path / "evening")
    assert done.returncode == 0, done.stderr
    assert other.call(campaign_ids) == {group.campaign.pk}
    kept = b"".join(file.read_bytes() for file in other.data_dir.glob("backups/replaced-*/*"))
    assert replaced.campaign.pk.encode() in kept

    other.start()
    address = other.url + group.ana.url("stream")
    with httpx.stream("GET", address, cookies=group.ana.cookies, timeout=30) as response:
        assert response.status_code == 200


def wait_until_served(server):
    httpx.get(f"{server.url}/healthz", timeout=30).raise_for_status()
    return server


def test_a_damaged_backup_changes_nothing(new_server, tmp_path):
    server = new_server(migrated=True)
    group = server.call(seat_group)
    backup = tmp_path / "evening.zip"
    server.run("backup", backup)
    whole = backup.read_bytes()
    assert "exists already" in server.run("backup", backup).stderr

    middle = len(whole) // 2
    for damaged in [whole[:middle], whole[:middle] + bytes(50) + whole[middle + 50 :]]:
        backup.write_bytes(damaged)
        assert "damaged. Nothing was changed." in server.run("restore", backup).stderr
    assert server.call(campaign_ids) == {group.campaign.pk}


@pytest.mark.one_database
def test_restore_replaces_a_database_that_no_longer_opens(new_server, tmp_path):
    server = new_server(env=SQLITE, migrated=True).start()
    group = server.call(seat_group)
    server.kill()
    server.run("backup", tmp_path / "evening.zip")
    for file in server.data_dir.glob("tableside.sqlite3*"):
        file.write_bytes(b"scrambled" * 1000)
    assert server.run("--host", "127.0.0.1", "--port", 0).stderr.startswith("Can't use the database")
    assert server.run("restore", tmp_path / "evening.zip").returncode == 0
    assert server.call(campaign_ids) == {group.campaign.pk}


def has_sessions_table():
    return "django_session" in connection.introspection.table_names()


def test_the_database_is_backed_up_before_a_migration_and_only_then(new_server):
    # With no PATH, since an upgrade must not depend on PostgreSQL's programs.
    server = new_server(env={"PATH": ""}, migrated=True).start()
    group = server.call(seat_group)
    server.restart().kill()
    assert not list(server.data_dir.glob("backups/*"))

    server.call(undo_the_last_migration)
    assert server.start().call(seat_group).ana.cookies
    server.kill()
    (backup,) = server.data_dir.glob("backups/before-upgrade-*.zip")
    assert server.run("restore", backup).returncode == 0
    assert server.call(campaign_ids) == {group.campaign.pk}
    assert not server.call(has_sessions_table)


def test_an_older_release_refuses_a_newer_database_or_backup(new_server, tmp_path):
    server = new_server(migrated=True)
    server.call(pretend_a_later_release_ran)
    assert "from a newer release" in server.run("--host", "127.0.0.1", "--port", 0).stderr
    assert server.run("backup", tmp_path / "newer.zip").returncode == 0
    assert "from a newer release" in server.run("restore", tmp_path / "newer.zip").stderr


@pytest.mark.parametrize(
    ("apps", "newer"),
    [
        (["axes"], "django-axes"),
        (["auth"], "[Dd]jango"),
        (["axes", "campaigns"], "Tableside"),
        (["yet_to_be_written"], "Tableside"),
    ],
)
def test_an_unknown_migration_is_put_down_to_the_package_that_it_belongs_to(apps, newer):
    with pytest.raises(CommandError, match=f"from a newer release of {newer}[ .]"):
        refuse_newer([(app, "9999_from_the_future") for app in apps], "That backup")


def full_fsync():
    with connection.cursor() as cursor:
        return cursor.execute("PRAGMA fullfsync").fetchone()


def test_sqlite_asks_macos_to_write_through_the_drives_cache(new_server):
    assert new_server(env=SQLITE).call(full_fsync) == (1,)
