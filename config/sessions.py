"""People stay signed in for as long as they keep playing, at the cost of one write a week."""

import time
from typing import Any

from django.contrib.auth.signals import user_logged_in
from django.contrib.sessions.backends.base import UpdateError
from django.contrib.sessions.middleware import SessionMiddleware
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse

RENEWED = "renewed"
WEEK = 7 * 24 * 3600


@receiver(user_logged_in)
def stamp(request: HttpRequest, **kwargs: Any) -> None:
    request.session[RENEWED] = int(time.time())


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
