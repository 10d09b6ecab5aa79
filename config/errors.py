"""Error pages. A request from htmx gets the message alone, which its page shows as a toast."""

import sys

from django.contrib.sessions.exceptions import SessionInterrupted
from django.core.exceptions import DisallowedHost, RequestDataTooBig, TooManyFieldsSent
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import REASON_BAD_ORIGIN
from django.template.loader import render_to_string

from campaigns.support.http import from_htmx, toast

from . import proxies

TITLES = {
    400: "That didn't make sense",
    403: "That door is locked",
    404: "Nothing here",
    408: "That took too long",
    413: "Too much to carry",
    500: "The server rolled a bodge",
    503: "The server can't do that just now",
}
FOREIGN_ORIGIN = REASON_BAD_ORIGIN.partition("%s")[0]
CANNOT_SAVE = (
    "The server can't use its database: its disk may be full, or the database stopped. "
    "Tell whoever runs it, then try again. Nothing is ever rolled twice."
)


def error_page(status: int, message: str, *, plain: bool) -> HttpResponse:
    """Draw an error without the database, which may be what failed."""
    if plain:
        return toast(message, status)
    context = {"status": status, "title": TITLES[status], "message": message}
    return HttpResponse(render_to_string("error.html", context), status=status)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, proxies.UntrustedProxy):
        return _answer(request, 400, str(exception))
    if isinstance(exception, DisallowedHost) and proxies.is_proxied(request):
        return _wrong_public_url(request, 400)
    if isinstance(exception, DisallowedHost):
        message = "This server doesn't answer to that name. Use the address that it printed when it started."
        return _answer(request, 400, message)
    if isinstance(exception, SessionInterrupted):
        return _answer(request, 503, CANNOT_SAVE)
    if isinstance(exception, RequestDataTooBig | TooManyFieldsSent):
        return _answer(request, 413, "That form holds more than the server accepts.")
    return _answer(request, 400, "The server couldn't read that request. Reload the page and try again.")


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return _answer(request, 403, str(exception) or "You aren't allowed to do that.")


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    if reason.startswith(FOREIGN_ORIGIN) and proxies.is_proxied(request) and not request.is_secure():
        return _wrong_public_url(request, 403)
    return _answer(request, 403, "That page is out of date, or cookies are off. Reload it and try again.")


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    # Someone who taps a button is at their table already, and needs no link.
    advice = "" if from_htmx(request) else " Ask your GM for a link."
    return _answer(request, 404, f"That isn't here any more, or isn't yours to see.{advice}")


def server_error(request: HttpRequest) -> HttpResponse:
    if isinstance(sys.exception(), OperationalError | InterfaceError):
        return _answer(request, 503, CANNOT_SAVE)
    return _answer(
        request, 500, "Something went wrong on the server. Try again: nothing is ever rolled twice."
    )


def _wrong_public_url(request: HttpRequest, status: int) -> HttpResponse:
    proxies.log_once(proxies.WRONG_PUBLIC_URL)
    return _answer(request, status, proxies.WRONG_PUBLIC_URL)


def _answer(request: HttpRequest, status: int, message: str) -> HttpResponse:
    return error_page(status, message, plain=from_htmx(request))
