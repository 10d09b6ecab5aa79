"""Lets an open Members page tell whether it is out of date."""

from hashlib import sha256

from campaigns.models import Campaign

from .request_state import shown_to_gms
from .services import seated


def roster_version(campaign: Campaign) -> str:
    """Return a digest of the campaign's members, their characters and the requests for their seats."""
    seats = seated(campaign).order_by("pk", "characters")
    rows = seats.values_list("pk", "name", "is_gm", "user", "characters__name", "characters__retired")
    requests = [(asked.pk, asked.answer) for asked in shown_to_gms(campaign)]
    return sha256(repr([*rows, *requests]).encode()).hexdigest()[:16]
