"""A group for each campaign, and a consumer for each page that renders cards and parts for its viewer."""

import pickle
import threading
from collections import defaultdict
from collections.abc import Callable, Collection
from io import BytesIO
from typing import Any

from asgiref.sync import async_to_sync
from channels.auth import AuthMiddlewareStack
from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer
from channels.layers import get_channel_layer
from channels.routing import ProtocolTypeRouter, URLRouter
from django.core.handlers.asgi import ASGIRequest
from django.urls import path

from campaigns.models import Member
from campaigns.support import writing
from rolls.log.live import broadcast, topics
from rolls.log.live.events import entry_event, event
from rolls.log.live.open_board import OpenBoard, RenderedSection
from rolls.log.visibility import Viewer, update_sight
from rolls.models import Entry
from rolls.table.board import BoardOptions
from rolls.table.rendering import render_boards


class Groups:
    """Takes the place of the product's hub, and of its write lock, which is not held while Redis answers."""

    def __init__(self) -> None:
        self.lock = threading.RLock()
        self.outbox: defaultdict[str, dict[str, Any]] = defaultdict(_message)

    def __enter__(self) -> None:
        self.lock.acquire()

    def __exit__(self, *failure: object) -> None:
        due, self.outbox = self.outbox, defaultdict(_message)
        self.lock.release()
        for campaign_id, message in due.items():
            async_to_sync(get_channel_layer().group_send)(campaign_id, message)

    def deliver(self, campaign_id: str, number: int, entry: Entry) -> None:
        # The entry travels in the message, which spares every consumer a query.
        shown = filter(None, [entry, entry.redraws])
        rows = [[getattr(each, field.attname) for field in Entry._meta.concrete_fields] for each in shown]
        self.outbox[campaign_id]["rows"].append(pickle.dumps(rows))

    def nudge(self, campaign_id: str, topic: str, members: list[str] | None) -> None:
        self.outbox[campaign_id]["nudges"].append((topic, members))


def _message() -> dict[str, Any]:
    """Start the one message that holds all of a move, so that a consumer renders once for it."""
    return {"type": "move", "rows": [], "nudges": []}


class Page(AsyncWebsocketConsumer):
    viewer: Viewer
    open_board: OpenBoard

    async def connect(self) -> None:
        seats = Member.objects.select_related("campaign").filter(user_id=self.scope["user"].pk, removed=False)
        member = await seats.filter(**self.scope["url_route"]["kwargs"]).afirst()
        if member is None:
            return await self.close()
        request = ASGIRequest({**self.scope, "method": "GET", "scheme": "http"}, BytesIO())
        self.viewer = Viewer.of(member)
        self.open_board = OpenBoard(member.pk, self.scope["user"].pk, BoardOptions.of(request))
        self.groups = [member.campaign_id]
        await self.channel_layer.group_add(member.campaign_id, self.channel_name)
        await self.accept()
        board = self.open_board.replace(await self._render([topics.SHEET]))
        return await self.send(bytes_data=board + event("ready"))

    async def move(self, message: dict[str, Any]) -> None:
        viewer = self.viewer
        for rows in message["rows"]:
            entry, *redrawn = (Entry(*row) for row in pickle.loads(rows))
            entry.redraws = next(iter(redrawn), None)
            if seen := update_sight(viewer, entry):
                await self.send(bytes_data=entry_event(entry, seen, viewer))
        stale = {
            topic
            for topic, members in message["nudges"]
            if members is None or viewer.is_gm or viewer.member_id in members
        }
        if stale and (parts := self.open_board.update(await self._render(stale))):
            await self.send(bytes_data=parts)

    @database_sync_to_async
    def _render(self, stale: Collection[str]) -> list[RenderedSection]:
        rendered = render_boards(self.viewer.campaign_id, [(self.open_board, stale)])
        return [drawing for _, sections in rendered for drawing in sections]


def route(django: Callable[..., Any]) -> ProtocolTypeRouter:
    broadcast.hub = writing._sqlite_writer = Groups()  # type: ignore[assignment]
    pages = URLRouter([path("c/<campaign_id>/stream/", Page.as_asgi())])
    return ProtocolTypeRouter({"http": django, "websocket": AuthMiddlewareStack(pages)})
