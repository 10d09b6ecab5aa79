"""The host names that the server answers to, and the addresses that it gives out."""

import socket
from collections.abc import Iterator
from contextlib import suppress
from urllib.parse import SplitResult, urlsplit

import idna
from django.core.exceptions import ImproperlyConfigured
from django.http.request import split_domain_port

from campaigns.support import network

EVERYWHERE = ("0.0.0.0", "::")
LOOPBACK = ("localhost", "127.0.0.1", "::1")


class AllowedHosts(list[str]):
    """The configured names, plus the machine's current addresses, which a router can change at any time."""

    def __iter__(self) -> Iterator[str]:
        yield from super().__iter__()
        yield from (address.ip for address in network.all_addresses())


def allowed_hosts(host: str, others: list[str]) -> AllowedHosts:
    """List what a browser's Host header may say, for a server that listens on `host`."""
    if any("*" in name or name.startswith(".") for name in others):
        raise ImproperlyConfigured("Name each host in full: wildcards are not allowed.")
    names = [*LOOPBACK, *_machine_names(), host]
    own = [_bracketed(name) for name in names if name not in EVERYWHERE]
    return AllowedHosts([*own, *map(_host_name, others)])


def public_url(text: str) -> SplitResult:
    """Parse the public URL, spelt as browsers send it. For empty text, every part of the result is empty."""
    try:
        url = urlsplit(text.rstrip("/").lower())
        sound = url.scheme in ("http", "https") and url.hostname and url.port != 0 and not any(url[2:])
    except ValueError:
        sound = False
    if text and not sound:
        raise ImproperlyConfigured("The public URL must look like https://dice.example.org, with no path.")
    name = url.hostname or ""
    return url._replace(netloc=url.netloc.replace(name, _in_ascii(name)))


def require_outside_address(public: SplitResult) -> None:
    """Refuse to guess in a container, which can't see the address of the computer that it runs on."""
    if not public.hostname or network.is_loopback(public.hostname):
        raise ImproperlyConfigured(
            "In a container, Tableside must be told the address at which phones reach this computer, "
            "and that can't be localhost. With compose.yaml, put a line such as HOST_ADDRESS=192.168.1.20 "
            "in the file .env. Otherwise, set TABLESIDE_PUBLIC_URL, as in http://192.168.1.20:8000."
        )


def fixed_url(host: str, port: int) -> str:
    """Return the URL for phones if the server listens on one fixed, reachable address.

    Otherwise return "".
    """
    return "" if host in (*EVERYWHERE, *LOOPBACK) else url_of(host, port)


def url_of(host: str, port: int) -> str:
    return f"http://{_bracketed('localhost' if host in EVERYWHERE else host)}:{port}"


def _machine_names() -> Iterator[str]:
    machine = socket.gethostname().lower()
    # Skip a machine name that is not a valid host name.
    with suppress(ImproperlyConfigured):
        yield from map(_in_ascii, [machine, f"{machine.split('.')[0]}.local"])


def _host_name(text: str) -> str:
    """Return the name as Django reads it from a Host header. Refuse one that no header could match."""
    is_bare_ipv6 = text.count(":") > 1 and not text.startswith("[")
    name, port = split_domain_port(_bracketed(text) if is_bare_ipv6 else _in_ascii(text))
    if port or not name:
        raise ImproperlyConfigured(f"{text} can't be a host name. One looks like dice.example.org.")
    return name


def _in_ascii(name: str) -> str:
    """Encode an international name as browsers do. Python's own codec differs: it turns ß into ss."""
    try:
        return name if name.isascii() else idna.encode(name, uts46=True).decode()
    except idna.IDNAError:
        raise ImproperlyConfigured(f"{name} can't be a host name.") from None


def _bracketed(host: str) -> str:
    return f"[{host}]" if ":" in host else host
