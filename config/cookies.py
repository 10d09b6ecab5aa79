"""Keeps this server's cookies apart from those of others on its host, which browsers don't tell by port.

The settings name the cookies after the secret key. Release 1.0.0 used Django's own names, which are
still read: `config.sessions` carries the sign-in over, and this module the CSRF secret.
"""

from django.conf import settings
from django.contrib.messages.storage.cookie import CookieStorage
from django.contrib.messages.storage.fallback import FallbackStorage
from django.contrib.messages.storage.session import SessionStorage
from django.http import HttpRequest, HttpResponseBase
from django.middleware.csrf import get_token

from .middleware import Handler

OLD_CSRF_COOKIE = "csrftoken"


def carry_csrf_secret_over(get_response: Handler) -> Handler:
    """Adopt the old cookie's secret, so that the forms of a page left open since the upgrade still work."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        if settings.CSRF_COOKIE_NAME not in request.COOKIES and OLD_CSRF_COOKIE in request.COOKIES:
            request.COOKIES[settings.CSRF_COOKIE_NAME] = request.COOKIES[OLD_CSRF_COOKIE]
            get_token(request)  # Has Django's middleware, which comes next, send the cookie that it reads.
        return get_response(request)

    return middleware


class MessageCookie(CookieStorage):
    cookie_name = settings.MESSAGE_COOKIE_NAME


class Messages(FallbackStorage):
    storage_classes = (MessageCookie, SessionStorage)
