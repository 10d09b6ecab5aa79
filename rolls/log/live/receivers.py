from typing import Any

from django.contrib.auth.signals import user_logged_out
from django.contrib.sessions.models import Session
from django.db import transaction
from django.dispatch import receiver
from django.http import HttpRequest

from campaigns.models import User
from campaigns.seats.signals import seat_requests_changed
from campaigns.support.signals import access_changed

from . import topics
from .broadcast import drop, nudge


@receiver(access_changed)
def drop_on_changed_access(campaign_id: str, **kwargs: Any) -> None:
    drop(campaign_id)


@receiver(seat_requests_changed)
def redraw_for_gms(campaign_id: str, **kwargs: Any) -> None:
    nudge(campaign_id, topics.BOARD, [])


@receiver(user_logged_out)
def drop_on_signing_out(request: HttpRequest, user: User | None, **kwargs: Any) -> None:
    if user is None:
        return
    with transaction.atomic():
        # Django ends the session only after this signal, when a quick page could already be back.
        Session.objects.filter(pk=request.session.session_key).delete()
        for campaign_id in user.seats.values_list("campaign_id", flat=True):
            drop(campaign_id)
