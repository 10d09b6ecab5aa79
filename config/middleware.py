import codecs
from collections.abc import Callable
from zoneinfo import ZoneInfo

from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponseBase
from django.middleware.gzip import GZipMiddleware
from django.utils import timezone

Handler = Callable[[HttpRequest], HttpResponseBase]


class CompressPages(GZipMiddleware):
    """Compresses only long pages.

    Streams and downloads must not be buffered, and short replies and pictures gain nothing.
    """

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        if len(getattr(response, "content", b"")) < 1000 or response.get("Content-Type") in (
            "text/event-stream",
            "image/jpeg",
        ):
            return response
        return super().process_response(request, response)


def forbid_caching(get_response: Handler) -> Handler:
    """Forbid caching: pages hold secrets and one-time keys, and a URL can serve a page or a part of it."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        response.headers.setdefault("Cache-Control", "no-store")
        return response

    return middleware


def storable_text(get_response: Handler) -> Handler:
    """Refuse text that the database can't take: a null character in the URL, or any charset but UTF-8."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        if "\0" in request.path or "%00" in request.META.get("QUERY_STRING", ""):
            raise BadRequest("A null character in the address")
        if request.encoding and codecs.lookup(request.encoding).name != "utf-8":
            raise BadRequest("A charset other than UTF-8")
        return get_response(request)

    return middleware


def viewer_time_zone(get_response: Handler) -> Handler:
    """Activate the viewer's time zone. It stays active afterwards, for downloads that are streamed."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        timezone.activate(_zone(request.COOKIES.get("zone", "UTC")[:64]))
        return get_response(request)

    return middleware


def _zone(name: str) -> ZoneInfo:
    try:
        return ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        return timezone.get_default_timezone()
