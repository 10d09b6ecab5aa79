"""People stay signed in for as long as they keep playing, at the cost of one write a week."""

import time
from typing import Any

from django.contrib.auth.signals import user_logged_in
from django.contrib.sessions.backends import db
from django.contrib.sessions.backends.base import UpdateError
from django.contrib.sessions.middleware import SessionMiddleware
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from campaigns.compiled import compiled

RENEWED = "renewed"
WEEK = 7 * 24 * 3600


@receiver(user_logged_in)
def stamp(request: HttpRequest, **kwargs: Any) -> None:
    request.session[RENEWED] = int(time.time())


class SessionStore(db.SessionStore):
    def load(self) -> dict[str, Any]:
        """As Django's, with the query compiled: every request runs it."""
        for data, expires in _stored(self.session_key):
            if expires > timezone.now():
                return self.decode(data)
        self._session_key = None
        return {}


@compiled
def _stored(key: str | None) -> QuerySet[Session, Any]:
    return Session.objects.filter(pk=key).values_list("session_data", "expire_date")


class SlidingSessions(SessionMiddleware):
    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        session = request.session
        in_use = session.accessed and response.status_code < 400
        if in_use and time.time() - session.get(RENEWED, float("inf")) > WEEK:
            stamp(request)
            try:
                session.save()
            except UpdateError:
                # The page is still worth showing on a full disk.
                session.modified = False
        return super().process_response(request, response)
