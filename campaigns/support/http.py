"""Small request and response helpers for the views of both apps."""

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
    """Respond with a plain-text error, which the page shows as a toast without replacing any content."""
    return HttpResponse(message, "text/plain; charset=utf-8", status=status)


def done(notice: str | None = None) -> HttpResponse:
    """Respond that the request worked.

    The page closes its dialog and shows the notice, if any. The change itself arrives by the event stream.
    """
    if notice:
        return trigger_client_event(HttpResponse(status=204), "done", {"notice": notice})
    return HttpResponse(status=204, headers={"HX-Trigger": "done"})
