"""Lets an open Members page tell whether it is out of date."""

from hashlib import sha256
from math import ceil

from django.utils import timezone

from campaigns.models import Campaign

from .request_state import shown_to_gms, waiting
from .services import seated


def roster_version(campaign: Campaign) -> str:
    """Return a digest of the campaign's invite, its members, their characters and the seat requests."""
    seats = seated(campaign).order_by("pk", "characters")
    rows = seats.values_list("pk", "name", "is_gm", "user", "characters__name", "characters__retired")
    requests = [(asked.pk, asked.answer) for asked in shown_to_gms(campaign)]
    invite = (campaign.invite_token, campaign.archived)
    return sha256(repr([invite, *rows, *requests]).encode()).hexdigest()[:16]


def seconds_to_next_expiry(campaign: Campaign) -> int | None:
    """Return how long the oldest waiting seat request has left. No stream tells of its expiry."""
    now = timezone.now()
    return min((ceil((asked.expires - now).total_seconds()) for asked in waiting(campaign)), default=None)
