"""Call these inside the writing transaction. They take effect when it commits, in every process."""

from collections.abc import Collection
from functools import partial

from django.db import transaction

from rolls.models import Entry

from . import relay
from .hub import hub


def publish(entry: Entry) -> None:
    """Deliver a newly appended entry to everyone who may see it."""
    relay.tell("entry", entry.campaign_id, entry.number)
    # A listener hears of entries in commit order. Delivered from here, one could overtake a `drop`.
    if not relay.listener.is_alive():
        transaction.on_commit(partial(hub.deliver, entry.campaign_id, entry.number, entry))


def nudge(campaign_id: str, topic: str, to: Collection[str | None] | None = None) -> None:
    """Tell pages to fetch a panel again: all of them, or those of the members in `to` and of the GMs."""
    members = None if to is None else [member for member in to if member]
    relay.tell("nudge", campaign_id, topic, members)
    transaction.on_commit(partial(hub.nudge, campaign_id, topic, members))


def drop(campaign_id: str) -> None:
    """Close the campaign's streams, so that its pages reconnect and are authorised again."""
    relay.tell("drop", campaign_id)
    transaction.on_commit(partial(hub.drop, campaign_id))
