"""People stay signed in for as long as they keep playing, at the cost of one write a week."""

import time
from typing import Any

from django.conf import settings
from django.contrib.auth.signals import user_logged_in
from django.contrib.sessions.backends import db
from django.contrib.sessions.backends.base import UpdateError
from django.contrib.sessions.middleware import SessionMiddleware
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from campaigns.support.compiled import compiled

RENEWED = "renewed"
WEEK = 7 * 24 * 3600
# The cookie name of release 1.0.0. The cookie is not deleted: it may be another server's, and a downgrade
# needs it.
OLD_SESSION_COOKIE = "sessionid"


@receiver(user_logged_in)
def stamp(request: HttpRequest, **kwargs: Any) -> None:
    request.session[RENEWED] = int(time.time())


@receiver(user_logged_in)
def clear_expired(**kwargs: Any) -> None:
    """Delete old sessions whenever one is added, so that a server needs no scheduled job."""
    SessionStore.clear_expired()


class SessionStore(db.SessionStore):
    def __init__(self, session_key: str | None = None, old_key: str | None = None) -> None:
        super().__init__(session_key or old_key)
        self.old_key = old_key
        # The key under which the session was loaded, if it was.
        self.found_key: str | None = None

    def load(self) -> dict[str, Any]:
        """Load the first live session that the browser's cookies name. Every request runs the query."""
        for key in filter(None, dict.fromkeys([self.session_key, self.old_key])):
            for data, expires in _stored(key):
                if expires > timezone.now():
                    self._session_key = self.found_key = key
                    return self.decode(data)
        self._session_key = None
        return {}


@compiled
def _stored(key: str) -> QuerySet[Session, Any]:
    return Session.objects.filter(pk=key).values_list("session_data", "expire_date")


class SlidingSessions(SessionMiddleware):
    def process_request(self, request: HttpRequest) -> None:
        cookies = request.COOKIES
        request.session = SessionStore(
            cookies.get(settings.SESSION_COOKIE_NAME), cookies.get(OLD_SESSION_COOKIE)
        )

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        session = request.session
        assert isinstance(session, SessionStore)
        if not session.found_key:
            # Stop Django from deleting the cookie. It may belong to the server whose backup this server runs
            # on.
            request.COOKIES.pop(settings.SESSION_COOKIE_NAME, None)
        elif session.is_empty():
            _end_old_session(session, response)
        elif response.status_code < 400 and not session.modified and _is_due(request, session):
            _renew(request)
        return super().process_response(request, response)


def _is_due(request: HttpRequest, session: SessionStore) -> bool:
    """Say whether to renew the cookie: the browser has only the old cookie, or the session is a week old."""
    lacks_cookie = session.found_key != request.COOKIES.get(settings.SESSION_COOKIE_NAME)
    return lacks_cookie or time.time() - session.get(RENEWED, float("inf")) > WEEK


def _renew(request: HttpRequest) -> None:
    stamp(request)
    try:
        request.session.save()
    except UpdateError:
        # The save failed, perhaps on a full disk. Show the page anyway.
        request.session.modified = False


def _end_old_session(session: SessionStore, response: HttpResponse) -> None:
    """End the session of the old cookie too, if it is this server's. It would sign the browser in again."""
    key = session.old_key
    if key and (key == session.found_key or session.exists(key)):
        session.delete(key)
        response.delete_cookie(OLD_SESSION_COOKIE)
