"""A backup or restore that dies at any step loses nothing, and leaves nothing lying about."""

import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from itertools import count

from config.data_folder import DATABASE
from tests.remote_group import seat_group

SQLITE = {"DATABASE_URL": ""}
KILLED = 9
# Runs `tableside`, and dies just before its Nth renaming of a file.
DIE_AT_A_RENAME = f"""
import itertools, os, sys
from config.cli import main

last, renames = int(sys.argv.pop(1)), itertools.count(1)
sys.addaudithook(lambda event, _: event == "os.rename" and next(renames) == last and os._exit({KILLED}))
sys.dont_write_bytecode = True
main()
"""


def dies_at(rename, server, *arguments):
    command = [sys.executable, "-c", DIE_AT_A_RENAME, str(rename), *arguments]
    done = subprocess.run(command, env=server.env, capture_output=True, text=True)
    assert done.returncode in (0, KILLED), done.stderr
    return done.returncode == KILLED


def campaigns_and_key(server):
    with closing(sqlite3.connect(server.data_dir / DATABASE)) as database:
        campaigns = frozenset(database.execute("SELECT id, name FROM campaigns_campaign"))
    return campaigns, (server.data_dir / "secret-key").read_bytes()


def folders_in(folder):
    return {path.name for path in folder.iterdir() if path.is_dir()}


def test_a_killed_restore_leaves_the_old_data_or_the_new_with_its_key(new_server, tmp_path):
    server, other = (new_server(env=SQLITE, migrated=True) for _ in range(2))
    for each in (server, other):
        each.call(seat_group)
    backup = tmp_path / "other.zip"
    assert other.run("backup", backup).returncode == 0
    shutil.copytree(server.data_dir, tmp_path / "before")
    old, outcomes = campaigns_and_key(server), []
    for rename in count(1):
        shutil.rmtree(server.data_dir)
        shutil.copytree(tmp_path / "before", server.data_dir)
        killed = dies_at(rename, server, "restore", backup)
        server.start().kill()
        assert folders_in(server.data_dir) == {"backups", "static"}
        outcomes.append(campaigns_and_key(server))
        if not killed:
            break
    assert outcomes[-1] == campaigns_and_key(other)
    assert set(outcomes) == {old, outcomes[-1]}


def test_what_a_killed_backup_left_goes_at_the_next_start(new_server, tmp_path):
    server, stick = new_server(env=SQLITE, migrated=True).start(), tmp_path / "stick"
    stick.mkdir()
    assert dies_at(1, server, "backup", stick)
    assert folders_in(stick)
    server.restart()
    assert not list(stick.iterdir())
