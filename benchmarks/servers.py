"""The processes under test, each on loopback and in a scratch folder."""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

import psutil

from tests.real_server import Server, accepts, free_port, wait_for

ROOT = Path(__file__).resolve().parent.parent
# The driver taps faster than any player, so the limit on rolls is raised. The server still counts them.
ENV = {"TABLESIDE_ROLLS_PER_MINUTE": "1000000", "TABLESIDE_SECRET_KEY": os.urandom(32).hex()}


def tableside(folder: Path) -> closing[Server]:
    return closing(Server(folder, env=ENV))


def processes(server: Server) -> list[psutil.Process]:
    return _family(psutil.Process(server.process.pid))


def _family(first: psutil.Process) -> list[psutil.Process]:
    return [first, *first.children(recursive=True)]


def cpu_seconds_of(running: Iterable[psutil.Process]) -> float:
    """Return the CPU time of these processes and their running children."""
    return sum(sum(process.cpu_times()[:2]) for first in running for process in _family(first))


def resident_kb(server: Server) -> float:
    return sum(process.memory_info().rss for process in processes(server)) / 1024


def redis_server() -> str:
    advice = "The benchmark needs redis-server on the PATH: apt install redis-server, or brew install redis."
    return shutil.which("redis-server") or sys.exit(advice)


@contextmanager
def baseline(server: Server) -> Iterator[tuple[int, list[psutil.Process]]]:
    """Run Daphne and Redis in the place of `server` and on its data. Yield the port and both processes."""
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
