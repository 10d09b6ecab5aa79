import os
import re
import shlex
import subprocess
from urllib.parse import urlsplit

import psycopg
import pytest
from django.conf import settings
from django.core.management import call_command

from campaigns.models import User
from tests.real_server import POSTGRESQL, administer
from tests.server.stored import FOLDER

pytestmark = pytest.mark.skipif(not POSTGRESQL, reason="Set DATABASE_URL to a PostgreSQL server.")


@pytest.fixture
def name():
    name = f"tableside_scratch_{os.urandom(6).hex()}"
    yield name
    administer(f"DROP DATABASE IF EXISTS {name} WITH (FORCE)")


def url_of(name):
    return urlsplit(POSTGRESQL)._replace(path=f"/{name}").geturl()


@pytest.mark.parametrize("encoding", ["SQL_ASCII", "LATIN1"])
def test_a_database_that_cannot_hold_every_letter_is_refused(new_server, name, encoding):
    administer(f"CREATE DATABASE {name} TEMPLATE template0 ENCODING '{encoding}' LOCALE 'C'")
    server = new_server(env={"DATABASE_URL": url_of(name)})
    for arguments in (["export"], ["restore", FOLDER / "1.3.0/postgresql-backup.zip"]):
        done = server.run(*arguments)
        assert (done.returncode, done.stderr.count("\n")) == (1, 1)
        assert f"encoding is {encoding}" in done.stderr


def test_what_such_a_database_holds_moves_by_backup_and_restore(new_server, name, tmp_path):
    administer(f"CREATE DATABASE {name} TEMPLATE template0 ENCODING 'SQL_ASCII' LOCALE 'C'")
    old, new = new_server(env={"DATABASE_URL": url_of(name)}), new_server()
    old.call(migrate_and_add_a_user, "Björn")
    assert old.run("backup", tmp_path / "move.zip").returncode == 0
    assert new.run("restore", tmp_path / "move.zip").returncode == 0
    assert new.call(usernames) == ["Björn"]


def migrate_and_add_a_user(username):
    call_command("migrate", verbosity=0)
    User.objects.create(username=username)


def usernames():
    return list(User.objects.values_list("username", flat=True))


def test_the_manuals_createdb_line_does_not_depend_on_the_servers_default_encoding(name):
    manual = (settings.BASE_DIR / "docs/hosting.md").read_text()
    options = shlex.split(re.search(r"createdb --owner=tableside (.*)tableside$", manual, re.MULTILINE)[1])
    assert {"--encoding=UTF8", "--template=template0"} <= set(options)
    subprocess.run(["createdb", f"--maintenance-db={POSTGRESQL}", *options, name], check=True)
    with psycopg.connect(url_of(name)) as database:
        assert database.execute("SELECT lower('Ö'), '\"\\u2019\"'::jsonb").fetchone() == ("ö", "’")
