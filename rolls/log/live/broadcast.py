"""Call these inside the writing transaction. They take effect when it commits, in every process."""

from collections.abc import Callable, Collection
from functools import partial
from typing import Any

from django.db import transaction

from rolls.models import Entry

from . import relay
from .hub import hub


def publish(entry: Entry) -> None:
    """Deliver a newly appended entry to everyone who may see it."""
    _broadcast("entry", partial(hub.deliver, entry=entry), entry.campaign_id, entry.number)


def nudge(campaign_id: str, topic: str, to: Collection[str | None] | None = None) -> None:
    """Have one of the `topics` drawn again: for everyone, or for the members in `to` and the GMs."""
    # A campaign's members fit one notification, but `to` may name one for each of their characters.
    members = None if to is None else sorted({member for member in to if member})
    _broadcast("nudge", hub.nudge, campaign_id, topic, members)


def drop(campaign_id: str) -> None:
    """Close the campaign's streams, so that its pages reconnect and are authorised again."""
    _broadcast("drop", hub.drop, campaign_id)


def _broadcast(what: str, act: Callable[..., None], *details: Any) -> None:
    """Pass the news to the streams.

    News arrives in commit order, so no entry overtakes the closing of a removed member's stream.
    PostgreSQL's listener keeps that order, and on SQLite the write lock does.
    """
    relay.tell(what, *details)
    if not relay.listener.is_alive():
        transaction.on_commit(partial(act, *details))
