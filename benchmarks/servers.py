"""The processes under test, each on loopback and in a scratch folder."""

import os
import shutil
import sqlite3
import subprocess
import sys
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

import psutil
import psycopg

from config.data_folder import DATABASE
from tests.real_server import Server, accepts, free_port, wait_for

ROOT = Path(__file__).resolve().parent.parent
# The limit is still counted, but a driver taps faster than any player.
ENV = {"TABLESIDE_ROLLS_PER_MINUTE": "1000000", "TABLESIDE_SECRET_KEY": os.urandom(32).hex()}


def tableside(folder: Path, cluster: str = "") -> closing[Server]:
    return closing(Server(folder, env=ENV | {"DATABASE_URL": new_database(cluster)}))


def copy_database(source: Server, target: Server) -> None:
    target.data_dir.mkdir(exist_ok=True)
    with (
        closing(sqlite3.connect(source.data_dir / DATABASE)) as original,
        closing(sqlite3.connect(target.data_dir / DATABASE)) as copy,
    ):
        original.backup(copy)


def processes(server: Server) -> list[psutil.Process]:
    return _family(psutil.Process(server.process.pid))


def _family(first: psutil.Process) -> list[psutil.Process]:
    return [first, *first.children(recursive=True)]


def cpu_seconds(server: Server) -> float:
    return cpu_seconds_of([psutil.Process(server.process.pid)])


def cpu_seconds_of(running: Iterable[psutil.Process]) -> float:
    """Count the processes that they have started by now, too."""
    return sum(sum(process.cpu_times()[:2]) for first in running for process in _family(first))


def resident_kb(server: Server) -> float:
    return sum(process.memory_info().rss for process in processes(server)) / 1024


def require(program: str, how: str) -> str:
    return shutil.which(program) or sys.exit(f"The benchmark needs {program} on the PATH: {how}")


def redis_server() -> str:
    return require("redis-server", "apt install redis-server, or brew install redis.")


@contextmanager
def baseline(server: Server) -> Iterator[tuple[int, list[psutil.Process]]]:
    """Run Daphne and Redis in the place of `server` and on its data. Give the port and the two processes."""
    redis_port, port = free_port(), free_port()
    env = server.env | {
        "DJANGO_SETTINGS_MODULE": "benchmarks.baseline.settings",
        "REDIS_URL": f"redis://127.0.0.1:{redis_port}",
    }
    redis = [redis_server(), "--bind", "127.0.0.1", "--port", redis_port, "--save", ""]
    daphne = [sys.executable, "-m", "daphne", "-v0", "-b", "127.0.0.1", "-p", port]
    with (
        _serving(redis, redis_port, cwd=server.folder, stdout=subprocess.DEVNULL) as layer,
        _serving([*daphne, "benchmarks.baseline.asgi:application"], port, cwd=ROOT, env=env) as web,
    ):
        yield port, [layer, web]


@contextmanager
def postgresql(folder: Path) -> Iterator[str]:
    """Run a new cluster with PostgreSQL's defaults, fsync included. Give its URL, less the database."""
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    initdb = debian[-1] if debian else Path(require("initdb", "apt install postgresql, or brew install it."))
    options: dict[str, Any] = {"cwd": "/", "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    folder.mkdir()
    if os.geteuid() == 0:
        # PostgreSQL refuses to run as root.
        options["user"] = "postgres"
        folder.parent.chmod(0o711)
        shutil.chown(folder, "postgres")
    create = [initdb, "-D", folder, "--username=tableside", "--auth=trust", "--encoding=UTF8", "--no-sync"]
    subprocess.run([*create, "--locale=C"], check=True, **options)
    port = free_port()
    serve = [initdb.with_name("postgres"), "-D", folder, "-h", "127.0.0.1", "-p", port, "-k", ""]
    with _serving(serve, port, **options):
        ask = [initdb.with_name("pg_isready"), "-h", "127.0.0.1", "-p", str(port), "-U", "tableside"]
        wait_for(lambda: subprocess.run(ask, **options).returncode == 0)
        yield f"postgres://tableside@127.0.0.1:{port}"


def new_database(cluster: str) -> str:
    """Make an empty database and return its URL. With no cluster, return nothing, which means SQLite."""
    if not cluster:
        return ""
    name = f"bench_{os.urandom(4).hex()}"
    with psycopg.connect(f"{cluster}/postgres", autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
    return f"{cluster}/{name}"


@contextmanager
def _serving(command: list[Any], port: int, **options: Any) -> Iterator[psutil.Process]:
    with subprocess.Popen(list(map(str, command)), **options) as process:
        try:
            wait_for(lambda: process.poll() is not None or accepts(port))
            if process.poll() is not None:
                raise RuntimeError(f"Could not start {command}")
            yield psutil.Process(process.pid)
        finally:
            process.terminate()
            try:
                process.wait(3)
            except subprocess.TimeoutExpired:
                process.kill()
