"""Keeps this server's cookies apart from other servers' on the same host, as browsers ignore the port.

The settings derive the cookies' names from the secret key. Release 1.0.0 used Django's default names, which
are still read: `config.sessions` carries the sign-in over, and this module the CSRF secret.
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
            # Makes Django's CSRF middleware, which runs next, send the secret under the new name.
            get_token(request)
        return get_response(request)

    return middleware


class MessageCookie(CookieStorage):
    cookie_name = settings.MESSAGE_COOKIE_NAME


class Messages(FallbackStorage):
    storage_classes = (MessageCookie, SessionStorage)
