"""Links as other people's phones must open them."""

from ipaddress import ip_address
from urllib.parse import urljoin

import segno
from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port
from django.utils.safestring import SafeString, mark_safe


def share_url(request: HttpRequest, path: str) -> str:
    """A GM who browses to localhost still hands out an address that reaches the server from outside."""
    shared = settings.SHARE_URL
    if shared and (settings.PUBLIC_URL or _is_loopback(request.get_host())):
        return urljoin(shared, path)
    return request.build_absolute_uri(path)


def qr_code(url: str) -> SafeString:
    """An inline SVG, black on white in either theme, as wide as its container."""
    code = segno.make_qr(url, error="m")
    svg = code.svg_inline(omitsize=True, light="#fff", svgclass="qr-code", lineclass=None, title="QR code")
    return mark_safe(svg.replace("<svg", '<svg role="img"', 1))


def _is_loopback(host: str) -> bool:
    domain, _ = split_domain_port(host)
    try:
        address = ip_address(domain.strip("[]"))
    except ValueError:
        return domain == "localhost"
    return address.is_loopback or address.is_unspecified
