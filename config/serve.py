"""Opens the port, says where it is, and serves until Ctrl-C."""

import errno
import os
import signal
import socket
import sys
from contextlib import suppress
from io import StringIO
from typing import Any, NoReturn

import segno
import uvicorn
from django.conf import settings
from django.core.management import CommandError
from uvicorn.supervisors import Multiprocess

from campaigns.support import network, sharing

from . import addresses
from .gateway import systems
from .gateway.protocol import Connection
from .storage import schedule

# The proxy must close an idle connection before the server does, or a request sent at that moment gets a 502.
# Caddy keeps idle connections for 120 seconds.
KEEP_ALIVE_SECONDS = 130


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server(
            (host, port), family=family, backlog=2048, dualstack_ipv6=host == "::"
        )
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise CommandError(
                f"Port {port} is in use. Stop what uses it, or pick another with --port."
            ) from None
        raise CommandError(f"Can't listen on {host}, port {port}: {error.strerror}.") from None
    except TypeError:
        # This is what `socket` raises for a name that it can't encode.
        raise CommandError(f"Can't listen on {host}: it is no host name or address.") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    if hasattr(socket, "TCP_USER_TIMEOUT"):
        # A phone that left the Wi-Fi stops counting as connected once its heartbeats go unanswered.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, 45_000)
    return listener


def print_welcome(host: str, port: int, links: list[tuple[str, str]]) -> None:
    shared = sharing.server_url()
    url = shared or addresses.url_of(host, port)
    print(f"\nTableside is running at {url}\n")
    _print_code(url)
    if not shared:
        print("Only this computer can reach it.")
    elif settings.LAN_PORT:
        urls = [addresses.url_of(name, port) for name in ["localhost", *(a.ip for a in network.addresses())]]
        others = ", ".join(each for each in urls if each != url)
        print(f"Phones on the same Wi-Fi can scan this code. Also at: {others}")
    for label, path in links:
        print(f"\n{label}:\n  {url}{path}")
    print(f"\nYour data is in {settings.DATA_DIR}. Press Ctrl-C to stop.", flush=True)


def run(listener: socket.socket, workers: int) -> None:
    allow_many_connections()
    _stop_on_signals()
    config = configure("config.asgi:application", workers=workers, lifespan="on")
    with schedule.backing_up():
        with suppress(KeyboardInterrupt):
            if workers > 1:
                Multiprocess(config, sockets=[listener]).run()
            else:
                uvicorn.Server(config).run([listener])
        # A second Ctrl-C skips the last backup, whichever handler uvicorn has left in place.
        signal.signal(signal.SIGINT, signal.default_int_handler)


def _stop_on_signals() -> None:
    """Have systemd, Docker and a closed terminal stop the server as Ctrl-C does, with a last backup."""
    # Uvicorn raises the signal again once it has shut down, which by default would end the process there.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        signal.signal(signal.SIGHUP, _stop_on_hang_up)


def _stop_on_hang_up(*_: object) -> None:
    # Both the terminal and its shell may send this signal, and the second must not skip the backup.
    signal.signal(signal.SIGHUP, signal.SIG_IGN)
    signal.raise_signal(signal.SIGTERM)


def configure(application: Any, **options: Any) -> uvicorn.Config:
    return uvicorn.Config(
        application,
        loop=systems.CURRENT.event_loop,
        http=Connection,
        ws="none",
        log_config=None,
        access_log=False,
        server_header=False,
        proxy_headers=bool(settings.TRUSTED_PROXIES),
        forwarded_allow_ips=settings.TRUSTED_PROXIES,
        timeout_keep_alive=KEEP_ALIVE_SECONDS,
        timeout_graceful_shutdown=1,
        timeout_worker_healthcheck=30,
        **options,
    )


def exit_now() -> NoReturn:
    """Exit without waiting for threads: an export may be cut short, and an open transaction rolls back."""
    sys.stdout.flush()
    os._exit(0)


def _print_code(url: str) -> None:
    """Print a QR code, if the output's encoding has the block characters."""
    code = StringIO()
    segno.make(url, micro=False).terminal(code, compact=True, border=2)
    with suppress(UnicodeEncodeError):
        code.getvalue().encode(sys.stdout.encoding)
        print(code.getvalue(), end="")


def allow_many_connections() -> None:
    """Raise the limit on open files. Each open page holds a socket, and macOS allows only 256 by default."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, 10_240)), hard))
