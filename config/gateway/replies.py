"""Calls the WSGI application, and sends its reply: whole, as an event stream, or as a download."""

import asyncio
import contextvars
import threading
from collections.abc import Callable, Iterable
from concurrent.futures import Executor
from dataclasses import dataclass
from typing import Any

from asgiref.typing import ASGIReceiveCallable
from django.db import connections

from rolls.log.live.stream import Stream

Send = Callable[[Any], Any]


@dataclass(slots=True)
class Reply:
    status: int = 500
    headers: Iterable[tuple[str, str]] = ()
    body: bytes = b""
    # A streaming response that is not yet read, and the context variables (such as the time zone) of its
    # view.
    download: Any = None
    context: contextvars.Context | None = None

    def start_response(self, status: str, headers: list[tuple[str, str]], exc_info: Any = None) -> None:
        self.status = int(status[:3])
        self.headers = headers

    def head(self, *, without: str = "") -> dict[str, Any]:
        # Django starts each cookie with a space.
        headers = [(k.encode(), v.strip().encode("latin-1")) for k, v in self.headers if k != without]
        return {"type": "http.response.start", "status": self.status, "headers": headers}


def call(application: Callable[..., Any], environ: dict[str, Any]) -> Reply:
    reply = Reply()
    response = application(environ, reply.start_response)
    if getattr(response, "streaming", False):
        reply.download, reply.context = response, contextvars.copy_context()
        return reply
    try:
        reply.body = b"".join(response)
    finally:
        if hasattr(response, "close"):
            response.close()
    return reply


async def send_whole(reply: Reply, send: Send) -> None:
    await send(reply.head())
    await send(_piece(reply.body, more=False))


async def send_stream(reply: Reply, stream: Stream, receive: ASGIReceiveCallable, send: Send) -> None:
    await send(reply.head(without="Content-Length"))
    if not stream.closed:
        await send(_piece(reply.body))
    reply.body, reply.headers = b"", ()
    hang_up = _on_hang_up(receive, stream.close)
    try:
        async for events in stream:
            await send(_piece(events))
        await send(_piece(b"", more=False))
    finally:
        hang_up.cancel()


async def send_download(reply: Reply, threads: Executor, receive: ASGIReceiveCallable, send: Send) -> None:
    """Send a streaming response at the client's pace. One thread reads it all, since it may hold a cursor."""
    loop = asyncio.get_running_loop()
    gone = threading.Event()

    def write() -> None:
        try:
            for chunk in reply.download:
                if gone.is_set():
                    break
                asyncio.run_coroutine_threadsafe(send(_piece(chunk)), loop).result()
        finally:
            reply.download.close()
            connections.close_all()

    assert reply.context is not None
    await send(reply.head())
    hang_up = _on_hang_up(receive, gone.set)
    try:
        await loop.run_in_executor(threads, reply.context.run, write)
        await send(_piece(b"", more=False))
    finally:
        hang_up.cancel()


def watch_for_hang_up(receive: ASGIReceiveCallable) -> asyncio.Future[Any]:
    """Return a future that completes when the client disconnects, the only message after the body."""
    return asyncio.ensure_future(receive())


def _on_hang_up(receive: ASGIReceiveCallable, then: Callable[[], None]) -> asyncio.Future[Any]:
    waiting = watch_for_hang_up(receive)
    waiting.add_done_callback(lambda _: then())
    return waiting


def _piece(body: bytes, *, more: bool = True) -> dict[str, Any]:
    return {"type": "http.response.body", "body": body, "more_body": more}
