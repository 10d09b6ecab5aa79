import re
import sqlite3
import stat
from contextlib import closing

import httpx
import pytest
from django.test import RequestFactory
from django.urls import get_resolver, reverse
from django.utils import timezone

from config.middleware import viewer_time_zone

OLD_ZONES = ["Asia/Calcutta", "Europe/Kiev"]


def test_it_prints_its_address_and_a_code(shared_server):
    assert f"running at {shared_server.url}" in shared_server.output
    assert "█▀" in shared_server.output
    assert httpx.get(f"{shared_server.url}/healthz", timeout=30).text == "ok"


def test_static_files_are_compressed_and_cached_for_good(shared_server):
    with httpx.Client(base_url=shared_server.url, timeout=30) as client:
        page = client.get("/nowhere/")
        assets = [client.get(path) for path in re.findall(r'"(/static/[^"]+\.(?:css|js))"', page.text)]
    assert (page.status_code, page.headers["Content-Encoding"]) == (404, "gzip")
    assert len(assets) >= 4
    for asset in assets:
        assert (asset.status_code, asset.headers["Content-Encoding"]) == (200, "gzip")
        assert "immutable" in asset.headers["Cache-Control"]


def test_only_the_owner_can_read_the_data(shared_server):
    files = [shared_server.data_dir, *shared_server.data_dir.rglob("*")]
    assert shared_server.data_dir / "secret-key" in files
    assert [file for file in files if file.stat().st_mode & (stat.S_IRWXG | stat.S_IRWXO)] == []


def test_a_port_in_use_gets_one_line(shared_server):
    done = shared_server.run("--host", "127.0.0.1", "--port", shared_server.port)
    assert done.returncode == 1
    assert done.stderr.startswith(f"Port {shared_server.port} is in use.")
    assert done.stderr.count("\n") == 1


@pytest.mark.parametrize(
    ("arguments", "env", "message"),
    [
        (["--workers", "2"], {}, "need PostgreSQL"),
        (["--public-url", "dice.example.org"], {}, "must look like https://"),
        (["--public-url", "https://dice.example.org:port"], {}, "must look like https://"),
        (["--public-url", "https://wür fel.example"], {}, "can't be a host name"),
        ([], {"TABLESIDE_EXTRA_HOSTS": "*"}, "wildcards are not allowed"),
        ([], {"DATABASE_URL": "mysql://127.0.0.1/dice"}, "must start with postgres://"),
        ([], {"TABLESIDE_ROLLS_PER_MINUTE": "0"}, "TABLESIDE_ROLLS_PER_MINUTE must be a whole number from 1"),
        (["--host", "wür..fel"], {}, "Can't listen on wür..fel"),
        (["--data-dir", __file__], {}, "as the data folder"),
        (["--data-dir", "~nobody-of-that-name/dice"], {}, "as the data folder"),
    ],
)
def test_a_bad_setting_gets_one_line(new_server, arguments, env, message):
    done = new_server(env={"DATABASE_URL": "", **env}).run("--host", "127.0.0.1", "--port", 0, *arguments)
    assert done.returncode == 1
    assert message in done.stderr
    assert done.stderr.count("\n") == 1


def test_two_servers_never_share_a_sqlite_file(new_server):
    first = new_server(env={"DATABASE_URL": ""}, migrated=True).start()
    second = new_server(env={"DATABASE_URL": ""})
    done = second.run("--data-dir", first.data_dir, "--host", "127.0.0.1", "--port", 0)
    assert "already running" in done.stderr


def test_a_refused_sign_in_link_stays_out_of_the_log(shared_server):
    assert httpx.post(f"{shared_server.url}/link/s3cret/", timeout=30).status_code == 403
    assert "/link/[hidden]/" in shared_server.output
    assert "s3cret" not in shared_server.output


def test_no_link_reaches_the_log_when_its_page_fails(new_server):
    server = new_server(env={"DATABASE_URL": ""}, migrated=True).start()
    with closing(sqlite3.connect(server.data_dir / "tableside.sqlite3")) as database:
        database.executescript("DROP TABLE campaigns_campaign; DROP TABLE campaigns_link")
    routes = get_resolver().reverse_dict
    parameters = {name: routes[name][0][0][1] for name in routes if isinstance(name, str)}
    names = [name for name in parameters if "token" in parameters[name]]
    assert len(names) >= 5
    for name in names:
        path = reverse(name, kwargs=dict.fromkeys(parameters[name], "other") | {"token": "s3cret"})
        assert httpx.get(server.url + path, timeout=30).status_code >= 405
    assert "/screen/[hidden]/stream/" in server.output
    assert "s3cret" not in server.output


def test_help_and_a_dry_run_leave_the_database_alone(new_server):
    server = new_server(env={"DATABASE_URL": ""})
    (server.folder / "party.csv").write_text("Name,Spot\nMira,2")
    database = server.data_dir / "tableside.sqlite3"
    usage = server.run("import", "--help").stdout
    assert "--dry-run" in usage and "--pythonpath" not in usage
    assert server.run("import", "party.csv", "--dry-run").stdout == '{"character": "Mira", "spot": 2}\n'
    assert database.stat().st_size == 0
    assert "no campaigns yet" in server.run("import", "party.csv", "--dry-run", "--campaign=1").stderr


def test_an_output_in_cp1252_takes_any_path(new_server, tmp_path):
    server = new_server(env={"PYTHONIOENCODING": "cp1252", "TABLESIDE_DATA_DIR": str(tmp_path / "Łukasz")})
    assert r"\u0141ukasz. Press Ctrl-C" in server.start().output
    assert r"\u2588" not in server.output
    assert server.run("backup").stdout.startswith("Backed up to")


def test_old_names_of_time_zones_need_nothing_from_the_system(new_server):
    server = new_server(env={"PYTHONTZPATH": ""})
    assert [server.call(zone_for, name) for name in OLD_ZONES] == OLD_ZONES


def zone_for(cookie):
    request = RequestFactory().get("/", headers={"Cookie": f"zone={cookie}"})
    return viewer_time_zone(lambda request: timezone.get_current_timezone_name())(request)
