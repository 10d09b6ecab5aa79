import asyncio
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from contextvars import Context
from io import BytesIO
from typing import IO, Any

from asgiref.typing import ASGIReceiveCallable
from asgiref.wsgi import WsgiToAsgiInstance

from campaigns.support.workload import Route, Workload, route_of
from config import collector
from config.errors import error_page
from rolls.log.live.hub import hub
from rolls.log.live.relay import start
from rolls.log.live.stream import Stream
from rolls.log.live.updates import Job
from rolls.log.live.views import ARRIVED, STREAM

from . import shares, systems
from .body import CAMPAIGN_FILE_LIMIT, FORM_LIMIT, UPLOAD_LIMIT, Body, Gone, Unreadable
from .replies import Reply, Send, call, send_download, send_stream, send_whole, watch_for_hang_up
from .threads import Threads

# Matching a path to its view can take the square of its length, while every table waits.
PATH_LIMIT = 1024


class Gateway:
    """The ASGI application."""

    def __init__(self, application: Callable[..., Any]) -> None:
        self.application = application
        self.quick = Threads(shares.QUICK_THREADS, "quick", shares.HEAD_START_SECONDS)
        self.slow = Threads(shares.SLOW_THREADS, "slow")
        self.downloads = Threads(shares.DOWNLOAD_THREADS, "download")
        self.seats = shares.Seats()
        self.one_at_a_time = asyncio.Lock()

    async def __call__(self, scope: dict[str, Any], receive: ASGIReceiveCallable, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self.run_lifespan(receive, send)
            return
        with suppress(Gone), ExitStack() as until_sent:
            try:
                route = _route(scope["path"])
                reply, stream = await self.answer(route, scope, receive, until_sent)
            except Unreadable as error:
                await send_whole(_refusal(error, scope), send)
                return
            if stream:
                until_sent.callback(hub.leave, stream)
            if stream and reply.status == 200:
                await send_stream(reply, stream, receive, send)
            elif reply.download is not None:
                async with self.downloads.turn(shares.download_share(route)) as thread:
                    await send_download(reply, thread, receive, send)
            else:
                await send_whole(reply, send)

    async def answer(
        self, route: Route, scope: dict[str, Any], receive: ASGIReceiveCallable, until_sent: ExitStack
    ) -> tuple[Reply, Stream | None]:
        with closing(Body()) as body:
            environ = _environ(scope, body.file)
            limit, declared = _body_limit(route), int(environ.get("CONTENT_LENGTH", 0))
            # A body that comes in chunks declares no length, and so may reach the limit.
            expected = limit if "HTTP_TRANSFER_ENCODING" in environ else declared
            if FORM_LIMIT < expected <= limit and (refusal := await self.refusal_of_sender(route, scope)):
                return refusal, None
            await body.fill(receive, limit=limit, declared=declared)
            environ["CONTENT_LENGTH"] = str(body.length)
            if Workload.ONE_AT_A_TIME in route.workload and body.length:
                await self.one_at_a_time.acquire()
                until_sent.callback(self.one_at_a_time.release)
            reply = await self.run_view(route, environ, receive)
        return reply, environ.get(STREAM)

    async def refusal_of_sender(self, route: Route, scope: dict[str, Any]) -> Reply | None:
        """Ask the view, with a GET, whether it admits the sender of an upload. Return its refusal, if any."""
        environ = _environ(scope, BytesIO()) | {"REQUEST_METHOD": "GET", "CONTENT_LENGTH": "0"}
        reply = await self.run_view(route, environ, None)
        # A view that takes only a POST answers 405. htmx is sent to sign in by a 200 with this header.
        is_admitted = reply.status in (200, 405) and "HX-Refresh" not in dict(reply.headers)
        return None if is_admitted else reply

    async def run_view(
        self, route: Route, environ: dict[str, Any], receive: ASGIReceiveCallable | None
    ) -> Reply:
        """Run a request when a thread is free. With `receive`, a GET whose client has left is dropped.

        A POST always runs: someone who taps and then locks their phone has rolled.
        """
        threads = self.slow if Workload.SLOW in route.workload else self.quick
        reads, seat = environ["REQUEST_METHOD"] in ("GET", "HEAD"), shares.claimed_seat(route, environ)
        share = shares.members_share(route, reads=reads) if seat in self.seats else shares.STRANGERS
        hang_up = watch_for_hang_up(receive) if receive and reads and threads.must_wait(share) else None
        async with threads.turn(share) as thread:
            if hang_up and not hang_up.cancel():
                raise Gone
            loop = asyncio.get_running_loop()
            reply = await loop.run_in_executor(thread, call, self.application, environ)
        self.seats.learn(seat, environ)
        return reply

    async def run_update(self, campaign_id: str, render: Job) -> bool:
        async with self.quick.turn(shares.moves_share(campaign_id)) as thread:
            # In a new context, since the thread's last request has left its viewer's time zone.
            return await asyncio.get_running_loop().run_in_executor(thread, Context().run, render)

    async def run_lifespan(self, receive: ASGIReceiveCallable, send: Send) -> None:
        await receive()
        # A roll waits for the interpreter after each row, by default for 5 ms if another thread is busy.
        sys.setswitchinterval(systems.CURRENT.switch_seconds)
        collector.collect_less_often()
        hub.start(self.run_update)
        await asyncio.to_thread(start)
        await send({"type": "lifespan.startup.complete"})
        await receive()
        await send({"type": "lifespan.shutdown.complete"})


def _route(path: str) -> Route:
    if len(path) > PATH_LIMIT:
        raise Unreadable(404, "That address is too long to be one of this server's.")
    return route_of(path)


def _body_limit(route: Route) -> int:
    if Workload.CAMPAIGN_FILES in route.workload:
        return CAMPAIGN_FILE_LIMIT
    return UPLOAD_LIMIT if Workload.UPLOADS in route.workload else FORM_LIMIT


def _refusal(error: Unreadable, scope: dict[str, Any]) -> Reply:
    page = error_page(error.status, error.message, plain=b"hx-request" in dict(scope["headers"]))
    return Reply(page.status_code, page.items(), page.content)


def _environ(scope: dict[str, Any], body: IO[bytes]) -> dict[str, Any]:
    adapter: Any = WsgiToAsgiInstance(None, duplicate_header_limit=None)
    # In WSGI, a header with underscores could pass for the one with dashes.
    adapter.scope = {"headers": [header for header in scope["headers"] if b"_" not in header[0]]}
    environ: dict[str, Any] = adapter.build_environ(scope, body)
    environ[ARRIVED] = time.monotonic()
    return environ
