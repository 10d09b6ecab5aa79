"""A group for each campaign, and a consumer for each page that renders the card for its viewer."""

import pickle
import threading
from collections.abc import Callable
from typing import Any

from asgiref.sync import async_to_sync
from channels.auth import AuthMiddlewareStack
from channels.generic.websocket import AsyncWebsocketConsumer
from channels.layers import get_channel_layer
from channels.routing import ProtocolTypeRouter, URLRouter
from django.urls import path

from campaigns import writing
from campaigns.models import Member
from rolls.log.cards import render_update
from rolls.log.live import broadcast
from rolls.log.visibility import Sight, Viewer, sight
from rolls.models import Entry


class Groups:
    """Takes the place of the product's hub, and of its write lock, which is not held while Redis answers."""

    def __init__(self) -> None:
        self.lock = threading.RLock()
        self.outbox: list[tuple[str, dict[str, Any]]] = []

    def __enter__(self) -> None:
        self.lock.acquire()

    def __exit__(self, *failure: object) -> None:
        due, self.outbox = self.outbox, []
        self.lock.release()
        for campaign_id, message in due:
            async_to_sync(get_channel_layer().group_send)(campaign_id, message)

    def deliver(self, campaign_id: str, number: int, entry: Entry) -> None:
        # The entry travels in the message, which spares every consumer a query.
        row = [getattr(entry, field.attname) for field in Entry._meta.concrete_fields]
        self._send(campaign_id, type="entry", row=pickle.dumps(row))

    def nudge(self, campaign_id: str, topic: str, members: list[str] | None) -> None:
        self._send(campaign_id, type="nudge", topic=topic, members=members)

    def _send(self, campaign_id: str, **message: Any) -> None:
        self.outbox.append((campaign_id, message))


class Page(AsyncWebsocketConsumer):
    viewer: Viewer | None = None

    async def connect(self) -> None:
        seats = Member.objects.filter(user_id=self.scope["user"].pk, removed=False)
        member = await seats.filter(**self.scope["url_route"]["kwargs"]).afirst()
        if member is None:
            return await self.close()
        self.viewer = Viewer.of(member)
        await self.channel_layer.group_add(member.campaign_id, self.channel_name)
        return await self.accept()

    async def disconnect(self, code: int) -> None:
        if self.viewer:
            await self.channel_layer.group_discard(self.viewer.campaign_id, self.channel_name)

    async def entry(self, message: dict[str, Any]) -> None:
        assert self.viewer
        entry = Entry(*pickle.loads(message["row"]))
        if (seen := sight(self.viewer, entry)) is not Sight.NOTHING:
            await self.send(render_update(entry, seen, self.viewer.ruleset))

    async def nudge(self, message: dict[str, Any]) -> None:
        assert self.viewer
        if message["members"] is None or self.viewer.is_gm or self.viewer.member_id in message["members"]:
            await self.send(message["topic"])


def route(django: Callable[..., Any]) -> ProtocolTypeRouter:
    broadcast.hub = writing._sqlite_writer = Groups()  # type: ignore[assignment]
    pages = URLRouter([path("c/<campaign_id>/stream/", Page.as_asgi())])
    return ProtocolTypeRouter({"http": django, "websocket": AuthMiddlewareStack(pages)})
