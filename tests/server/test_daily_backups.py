"""The backups that the server makes by itself."""

import errno
import shutil
import signal
import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta
from functools import partial
from types import SimpleNamespace
from zipfile import ZipFile

import httpx
import pytest
from bs4 import BeautifulSoup
from django.db import connection, connections
from django.test import Client

from campaigns.models import Campaign, User, new_id
from campaigns.seats.services import vacate_all
from campaigns.support.deletion import discard
from config.storage import backups, daily, fingerprints, schedule
from tests.real_server import wait_for
from tests.remote_group import seat_group
from tests.secrets.test_access import RULES
from tests.secrets.world import World, routes

FRIDAY = datetime(2027, 1, 1, 19, tzinfo=UTC)
only_writer = pytest.mark.skipif(
    connection.vendor == "postgresql", reason="Other tests write to the cluster."
)


@pytest.fixture
def days(transactional_db, group, settings, tmp_path, monkeypatch):
    """`days.check(3)` looks for changes three days after FRIDAY. `days.play(3)` changes something first."""
    settings.DATA_DIR = tmp_path
    folder = tmp_path / "backups" / "daily"

    def check(day):
        monkeypatch.setattr(daily, "timezone", SimpleNamespace(now=lambda: FRIDAY + timedelta(days=day)))
        daily.check()

    def play(day):
        group.campaign.name = new_id()
        group.campaign.save(update_fields=["name"])
        check(day)

    def files():
        return {path.name: path.read_bytes() for path in sorted(folder.iterdir())}

    make_owner(group.gm.user)
    return SimpleNamespace(check=check, play=play, files=files, folder=folder)


def make_owner(user):
    User.objects.filter(pk=user.pk).update(is_owner=True)


def saved_database():
    with ZipFile(daily.newest().path) as archive:
        return archive.read("database")


def home(person):
    return person.client.get("/").content.decode()


def test_a_day_has_one_backup_which_follows_its_play(days, group):
    for _ in range(3):
        days.play(0)
        assert group.campaign.name.encode() in saved_database()
    friday = days.files()
    days.check(1)
    assert days.files() == friday
    days.play(7)
    assert list(days.files()) == ["0001-2027-01-01.zip", "0002-2027-01-08.zip"]
    assert friday.items() <= days.files().items()


@pytest.mark.skipif(connection.vendor != "sqlite", reason="It is a setting of SQLite.")
def test_commits_still_wait_for_the_disk_after_a_backup(days):
    days.play(0)
    full = 2
    assert connection.cursor().execute("PRAGMA synchronous").fetchone() == (full,)


def test_a_sign_in_joins_the_last_backup_which_later_play_does_not_replace(days, group):
    days.play(0)
    phone = Client()
    phone.force_login(group.ana.user)
    days.check(7)
    assert list(days.files()) == ["0001-2027-01-01.zip"]
    assert phone.session.session_key.encode() in saved_database()
    days.play(7)
    assert len(days.files()) == 2


def test_no_page_view_is_a_change(db):
    world = World()
    before = fingerprints.of_play()
    for route in routes():
        if "GET" in RULES[route.name][1] and "stream" not in route.name:
            world.gm.client.get(world.url(route))
            world.ana.client.get(world.url(route))
    assert fingerprints.of_play() == before


def test_a_week_and_a_few_older_ones_stay_and_so_do_all_other_backups(days, monkeypatch):
    days.play(0)
    others = [backups.back_up(), backups.back_up(days.folder), backups.back_up_before_upgrade()]
    others.append(shutil.copy(daily.newest().path, days.folder / "0001-2027-01-01 copy.zip"))
    others.append(shutil.copy(daily.newest().path, days.folder / "2-2027-01-01.zip"))
    monkeypatch.setattr(backups, "write", lambda target, _: target.touch())
    monkeypatch.setattr(fingerprints, "of_play", new_id)
    for day in range(1, 90):
        days.check(day)
    numbers = [int(name[:4]) for name in days.files() if daily.NAME.fullmatch(name)]
    assert numbers == [29, 57, 71, 78, *range(84, 91)]
    assert all(path.exists() for path in others)


def test_a_wrong_clock_neither_removes_backups_nor_stops_them(days, group):
    for day in (0, 9000, -9000, 1):
        days.play(day)
        assert group.campaign.name.encode() in saved_database()
    assert len(days.files()) == 4


def test_an_emptied_database_takes_no_backups_place(days):
    days.play(0)
    before = days.files()
    Campaign.objects.all().delete()
    days.check(0)
    assert days.files() == before


def test_deleting_a_campaign_spares_the_days_backup_of_it(days, group):
    other = Campaign.objects.create(name="Deleted by mistake")
    other.members.create(user=group.gm.user, name="Gwen", is_gm=True)
    days.play(0)
    before = days.files()
    # A large campaign stays in this state for a while before its rows are gone.
    vacate_all(other)
    days.check(0)
    discard(other)
    days.play(0)
    assert before.items() <= days.files().items()
    assert len(days.files()) == 2
    assert group.campaign.name.encode() in saved_database()


def test_restores_neither_replace_the_days_backup_nor_push_out_the_week(days, group, monkeypatch):
    # The test's own database stays in place, and `days.play` stands for the data that comes back.
    monkeypatch.setattr(backups.ENGINES[connection.vendor], "replace", lambda *_, **__: None)
    monkeypatch.setattr(backups.swap, "commit", lambda *_, **__: None)
    monkeypatch.setattr(daily, "KEPT", ((2, 1),))
    days.play(0)
    oldest = daily.newest().path
    days.play(1)
    for _ in range(2):
        before = days.files()
        backups.restore(oldest)
        days.play(1)
        assert before.items() < days.files().items()
        assert group.campaign.name.encode() in saved_database()
    days.play(2)
    days.play(3)
    assert list(days.files()) == ["0003-2027-01-03.zip", "0004-2027-01-04.zip"]


def test_a_backup_that_was_cut_short_is_made_again(days, group):
    days.play(0)
    daily.newest().path.write_bytes(b"PK")
    days.check(0)
    assert group.campaign.name.encode() in saved_database()


def nearly_full(patch):
    patch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=daily.SPARE_BYTES))


def full_halfway(patch):
    def fail(path):
        raise OSError(errno.ENOSPC, "No space left on device")

    patch.setattr(backups, "flush", fail)


@pytest.mark.parametrize(("fill", "notice"), [(nearly_full, "too full"), (full_halfway, "backup failed")])
def test_a_full_disk_costs_only_the_new_backup_and_the_owner_is_told(days, group, fill, notice):
    days.play(0)
    before = days.files()
    with pytest.MonkeyPatch.context() as patch:
        fill(patch)
        days.play(0)
        days.play(1)
        assert days.files() == before
        assert notice in home(group.gm)
        assert "backup" not in home(group.ana).lower()
    days.check(1)
    assert len(days.files()) == 2
    assert notice not in home(group.gm)


def test_the_owner_downloads_each_kept_backup_and_no_other_file(days, group):
    for day in range(3):
        days.play(day)
    links = [link["href"] for link in BeautifulSoup(home(group.gm), "html.parser").select("#backups a")]
    downloads = [group.gm.client.get(link).getvalue() for link in links]
    assert downloads == [*reversed(days.files().values())]
    assert group.ana.client.get(links[1]).status_code == 403

    by_hand, oldest = backups.back_up(days.folder), daily.kept()[-1].path
    oldest.unlink()
    for name in (oldest.name, by_hand.name, str(daily.newest().path), "../../secret-key", "*", ""):
        page = group.gm.client.get("/backup/", {"file": name}, follow=True)
        assert "no longer keeps that backup" in page.text


@pytest.fixture
def looks(days, monkeypatch):
    """`looks.after(15)` lets 15 minutes pass, and says if the data was read. A check takes 2 s of CPU."""
    clock, plan, check = SimpleNamespace(now=0, cpu=0), schedule.Schedule(), daily.check
    monkeypatch.setattr(
        schedule, "time", SimpleNamespace(monotonic=lambda: clock.now, thread_time=lambda: clock.cpu)
    )

    def costly_check():
        clock.cpu += 2
        return check()

    def after(minutes, **options):
        clock.now, before = clock.now + 60 * minutes, clock.cpu
        thread.submit(plan.look, **options).result()
        return clock.cpu > before

    monkeypatch.setattr(daily, "check", costly_check)
    # As in the server, the backups have a connection of their own.
    with ThreadPoolExecutor(1) as thread:
        yield SimpleNamespace(after=after)
        thread.submit(connections.close_all).result()


def rename():
    Campaign.objects.update(name=(name := new_id()))
    return name.encode()


@only_writer
def test_an_idle_server_reads_nothing_unless_its_backup_is_gone(days, looks):
    days.play(0)
    days.play(1)
    name = rename()
    assert [looks.after(60) for _ in range(3)] == [True, False, False]
    daily.newest().path.unlink()
    assert looks.after(15)
    assert name in saved_database()


def test_a_costly_backup_is_put_off_during_play_but_not_by_a_stop(looks):
    looks.after(0)
    for is_due in (False, False, True, False):
        name = rename()
        assert looks.after(15) == is_due
        assert (name in saved_database()) == is_due
    looks.after(0, is_last=True)
    assert name in saved_database()


@only_writer
def test_a_pause_in_play_is_backed_up_and_a_failure_is_tried_again(looks):
    looks.after(0)
    name = rename()
    assert not looks.after(1)
    with pytest.MonkeyPatch.context() as patch:
        full_halfway(patch)
        assert looks.after(1)
    assert looks.after(1)
    assert name in saved_database()


@pytest.mark.parametrize("is_interrupted", [False, True], ids=["out of time", "second Ctrl-C"])
def test_a_last_backup_that_is_given_up_leaves_the_earlier_one_and_no_part(days, monkeypatch, is_interrupted):
    days.play(0)
    before, writing, release = days.files(), threading.Event(), threading.Event()
    rename()

    def give_up(message):
        assert writing.wait(30)
        if is_interrupted and "Ctrl-C" in message:
            raise KeyboardInterrupt

    monkeypatch.setattr(backups, "flush", lambda _: (writing.set(), release.wait(30)))
    monkeypatch.setattr(schedule, "_tell", give_up)
    monkeypatch.setattr(schedule, "SECONDS_TO_STOP", 1)
    with schedule.backing_up():
        [thread] = [each for each in threading.enumerate() if each.name == "backups"]
    try:
        assert days.files() == before
    finally:
        release.set()
        thread.join()


# The server turns SIGHUP into SIGTERM, so that case tries both.
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGHUP])
def test_stopping_backs_up_the_last_change(new_server, stop, request):
    # Under `nohup`, the server would inherit an order to ignore the signal.
    request.addfinalizer(partial(signal.signal, signal.SIGHUP, signal.signal(signal.SIGHUP, signal.SIG_DFL)))
    server = new_server(migrated=True, env={"TABLESIDE_BACKUP_MINUTES": "15"})
    server.call(seat_group)
    httpx.get(f"{server.start().url}/healthz", timeout=30).raise_for_status()
    name = server.call(rename)
    server.process.send_signal(stop)
    assert server.process.wait(30) == 0
    assert name in server.call(saved_database)


def test_a_servers_own_backup_downloads_and_restores_elsewhere_with_everyone_signed_in(new_server, tmp_path):
    server = new_server(migrated=True, env={"TABLESIDE_BACKUP_MINUTES": "15"})
    group = server.call(seat_group)
    server.call(make_owner, group.gm.user)
    server.start()
    wait_for(lambda: list(server.data_dir.glob("backups/daily/0001-*.zip")), 90)
    download = httpx.get(f"{server.url}/backup/", cookies=group.gm.cookies, timeout=30)
    (tmp_path / "downloaded.zip").write_bytes(download.raise_for_status().content)

    other = new_server()
    restored = other.run("restore", tmp_path / "downloaded.zip")
    assert restored.returncode == 0, restored.stderr
    other.start()
    for person in (group.gm, group.ana):
        assert (
            httpx.get(other.url + person.url("table"), cookies=person.cookies, timeout=30).status_code == 200
        )
