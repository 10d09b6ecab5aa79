"""Builds links with an address that other people's phones can reach."""

from typing import NamedTuple

import segno
from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port
from django.utils.safestring import SafeString, mark_safe

from . import network

# A file in the data folder. Its two lines are the address that a GM picked, and that address's adapter.
PICKED = "picked-address"


class Choice(NamedTuple):
    host: str
    label: str
    is_shared: bool


class Origin(NamedTuple):
    """A request's scheme and host, for building links after the request has ended."""

    scheme: str | None
    host: str

    @classmethod
    def of(cls, request: HttpRequest) -> "Origin":
        return cls(request.scheme, request.get_host())

    def get_host(self) -> str:
        return self.host


Browser = HttpRequest | Origin


def share_url(request: Browser, path: str) -> str:
    """Return a link for others to open.

    A GM who browses to localhost still hands out an address that reaches the server from outside.
    """
    browsed = f"{request.scheme}://{request.get_host()}"
    if settings.PUBLIC_URL or _picked() or network.is_loopback(_browsed_host(request)):
        return (server_url() or browsed) + path
    return browsed + path


def server_url() -> str:
    """Return the base URL that phones can open, or "" if only this machine can connect."""
    address = _picked() or next(iter(_addresses()), None)
    return f"http://{address.ip}:{settings.LAN_PORT}" if address else settings.SHARE_URL


def address_choices(request: Browser) -> list[Choice]:
    """List the hosts that links could use: the machine's addresses, and the host in the address bar."""
    labels = {address.ip: address.adapter for address in _addresses()}
    if labels and not network.is_loopback(browsed := _browsed_host(request)):
        labels.setdefault(browsed, "As in this browser")
    shared, _ = split_domain_port(share_url(request, "").partition("://")[2])
    return [Choice(host, label, host == shared) for host, label in labels.items()]


def pick_address(host: str) -> None:
    """Use this address in all of the server's links.

    A host that is not one of the machine's clears the pick.
    """
    lines = next((f"{each.ip}\n{each.adapter}" for each in _addresses() if each.ip == host), "")
    (settings.DATA_DIR / PICKED).write_text(lines, "utf-8")


def qr_code(url: str) -> SafeString:
    """Draw an inline SVG, black on white in either theme, as wide as its container."""
    code = segno.make_qr(url, error="m")
    svg = code.svg_inline(omitsize=True, light="#fff", svgclass="qr-code", lineclass=None, title="QR code")
    return mark_safe(svg.replace("<svg", '<svg role="img"', 1))


def _addresses() -> list[network.Address]:
    return network.addresses() if settings.LAN_PORT else []


def _picked() -> network.Address | None:
    """Find the picked address or, if the router has since changed it, the same adapter's new address."""
    file = settings.DATA_DIR / PICKED
    ip, _, adapter = (file.read_text("utf-8", "replace") if file.exists() else "").partition("\n")
    matches = [each for each in _addresses() if each.ip == ip or each.adapter == adapter]
    return min(matches, key=lambda each: each.ip != ip, default=None)


def _browsed_host(request: Browser) -> str:
    return split_domain_port(request.get_host())[0]
