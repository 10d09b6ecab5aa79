"""The real `tableside` command, on loopback and a scratch database."""

import multiprocessing
import os
import re
import signal
import socket
import sqlite3
import subprocess
import sys
import time
import zoneinfo
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from pathlib import Path
from urllib.parse import urlsplit

import django
import psycopg

from config.data_folder import DATABASE, private_file

COMMAND = Path(sys.executable).with_name("tableside")
# Browsers treat localhost as secure, which a server on the Wi-Fi is not. They map this name to loopback.
HOST_NAME = "tableside.test"
POSTGRESQL = os.environ.get("DATABASE_URL", "")
# `Server.call` needs a process for each database. Forking one that has the libraries loaded halves its cost.
FORKS = multiprocessing.get_context("forkserver")
FORKS.set_forkserver_preload(["django.test", "httpx", "psycopg", "pytest", "throttled", "bs4"])


def wait_for(condition, seconds=30):
    """Wait for the condition's first true value."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.02)
    return value


def free_port():
    """Reserve a port by closing a connection on it. Only a server that names the port then gets it."""
    with socket.create_server(("127.0.0.1", 0)) as probe, socket.create_connection(probe.getsockname()):
        probe.accept()[0].close()
        return probe.getsockname()[1]


def accepts(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class Server:
    """With DATABASE_URL set, the server gets a new database there, unless `env` names another or none.

    The database is empty, or a copy of that of the stopped server `template`.
    """

    def __init__(self, folder, *, env=None, command=COMMAND, template=None):
        folder.mkdir(parents=True, exist_ok=True)
        self.folder, self.command = folder, command
        self.data_dir = folder / "data"
        self.port = 0
        self.process = self._orm = self._database = None
        self.env = {name: value for name, value in os.environ.items() if not name.startswith("TABLESIDE_")}
        # Without cached bytecode, two thirds of every start go to compiling Django again.
        self.env.pop("PYTHONDONTWRITEBYTECODE", None)
        self.env |= {
            "DJANGO_SETTINGS_MODULE": "config.settings",
            "TABLESIDE_DATA_DIR": str(self.data_dir),
            "TABLESIDE_EXTRA_HOSTS": HOST_NAME,
            "TABLESIDE_BACKUP_MINUTES": "0",
            **(env or {}),
        }
        if POSTGRESQL and "DATABASE_URL" not in (env or {}):
            self._database = f"tableside_scratch_{os.urandom(6).hex()}"
            original = template._database if template else "template1"
            administer(f"CREATE DATABASE {self._database} TEMPLATE {original}")
            self.env["DATABASE_URL"] = urlsplit(POSTGRESQL)._replace(path=f"/{self._database}").geturl()
        elif template and not POSTGRESQL:
            copy_database(template, self)

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def browser_url(self):
        return f"http://{HOST_NAME}:{self.port}"

    @property
    def output(self):
        """All that the latest start has printed."""
        return (self.folder / "output").read_text(errors="replace")

    @property
    def links(self):
        """The paths of the links printed at the start, by their labels."""
        return dict(re.findall(r"^(.+):\n  https?://[^/]+(/\S*)$", self.output, re.MULTILINE))

    def start(self, *arguments):
        """Start the server on its previous port, if any. Requests queue until the server is ready."""
        with (self.folder / "output").open("w") as output:
            self.process = subprocess.Popen(
                [self.command, "--host", "127.0.0.1", "--port", str(self.port), *arguments],
                stdout=output,
                stderr=output,
                cwd=self.folder,
                env=self.env,
                start_new_session=True,
            )
        wait_for(lambda: "Ctrl-C" in self.output or self.process.poll() is not None, 90)
        assert self.process.poll() is None, self.output
        self.port = self.port or int(re.search(r"running at http://127.0.0.1:(\d+)", self.output)[1])
        return self

    def kill(self):
        if self.process and self.process.poll() is None:
            os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()

    def restart(self, *arguments):
        self.kill()
        return self.start(*arguments)

    def run(self, *arguments):
        """Run another `tableside` command on the same data."""
        command = [self.command, *map(str, arguments)]
        return subprocess.run(
            command, env=self.env, cwd=self.folder, capture_output=True, text=True, timeout=90
        )

    def call(self, function, *arguments):
        """Run a module-level function with the ORM on this server's database, and return its result."""
        self._orm = self._orm or ProcessPoolExecutor(1, FORKS, _set_up_django, [self.env])
        return self._orm.submit(_call, function, arguments).result()

    def close(self):
        self.kill()
        if self._orm:
            self._orm.shutdown()
        if self._database:
            administer(f"DROP DATABASE {self._database} WITH (FORCE)")


def copy_database(source, target):
    """Copy one server's SQLite database to another server."""
    target.data_dir.mkdir(mode=0o700, exist_ok=True)
    with (
        closing(sqlite3.connect(source.data_dir / DATABASE)) as original,
        closing(sqlite3.connect(private_file(target.data_dir / DATABASE))) as copy,
    ):
        original.backup(copy)


def administer(sql):
    with psycopg.connect(POSTGRESQL, autocommit=True) as connection:
        connection.execute(sql)


def _set_up_django(env):
    os.environ.clear()
    os.environ.update(env)
    zoneinfo.reset_tzpath()
    django.setup()


def _call(function, arguments):
    try:
        return function(*arguments)
    finally:
        django.db.connections.close_all()
