"""The small things that views of both apps ask of a request, and answer with."""

from collections.abc import Callable
from typing import cast

from django.http import HttpRequest, HttpResponse, HttpResponseBase, QueryDict
from django.views.decorators.http import require_http_methods
from django_htmx.http import trigger_client_event

from campaigns.models import User

View = Callable[..., HttpResponseBase]


get_or_post = require_http_methods(["GET", "POST"])


def posted(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


def user_of(request: HttpRequest) -> User:
    return cast(User, request.user)


def from_htmx(request: HttpRequest) -> bool:
    return "HTTP_HX_REQUEST" in request.META


def toast(message: str, status: int) -> HttpResponse:
    """Refuse in plain text, which the page shows without replacing anything."""
    return HttpResponse(message, "text/plain; charset=utf-8", status=status)


def done(notice: str | None = None) -> HttpResponse:
    """Answer that it worked.

    The change comes by the stream, and the page closes its dialog and shows any notice.
    """
    if notice:
        return trigger_client_event(HttpResponse(status=204), "done", {"notice": notice})
    return HttpResponse(status=204, headers={"HX-Trigger": "done"})
