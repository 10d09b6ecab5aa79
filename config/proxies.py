"""Recognises a proxy that the server is not configured for, and names the setting that would fix it."""

import logging
from functools import lru_cache

from django.conf import settings
from django.core.exceptions import BadRequest, MiddlewareNotUsed
from django.http import HttpRequest, HttpResponseBase

from .middleware import Handler

PROXY_HEADERS = ("Forwarded", "X-Forwarded-For", "X-Forwarded-Host", "X-Forwarded-Proto")
WRONG_PUBLIC_URL = (
    "This server is behind a proxy, at an address that it wasn't told about. "
    "Whoever runs it must start it with --public-url and the address that browsers use."
)

logger = logging.getLogger(__name__)


class UntrustedProxy(BadRequest):
    """A request came through an untrusted proxy. The message is shown to the visitor."""


def stop_endless_redirects(get_response: Handler) -> Handler:
    """Show an error instead of an endless HTTPS redirect when the proxy in front is not trusted."""
    if not settings.SECURE_SSL_REDIRECT:
        raise MiddlewareNotUsed

    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        if response.status_code != 301 or request.is_secure():
            return response
        if request.headers.get("X-Forwarded-Proto") == "https":
            peer = request.META.get("REMOTE_ADDR")
            log_once(f"Refused a request from {peer}. If that is your proxy, set FORWARDED_ALLOW_IPS={peer}.")
            raise UntrustedProxy(
                "This server doesn't trust the proxy in front of it. "
                "Whoever runs it must set FORWARDED_ALLOW_IPS, as its log says."
            )
        log_once("Redirected to HTTPS. If that never ends, have the proxy send X-Forwarded-Proto: https.")
        return response

    return middleware


def is_proxied(request: HttpRequest) -> bool:
    """Say whether the request came through a proxy. An HTTPS Origin reveals a proxy that adds no header."""
    from_https = request.headers.get("Origin", "").startswith("https://") and not request.is_secure()
    return from_https or any(name in request.headers for name in PROXY_HEADERS)


@lru_cache(maxsize=64)
def log_once(advice: str) -> None:
    logger.warning("%s", advice)
