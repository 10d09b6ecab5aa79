import asyncio
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from typing import IO, Any

from asgiref.typing import ASGIReceiveCallable
from asgiref.wsgi import WsgiToAsgiInstance

from campaigns.workload import Workload, workload_at
from config import collector
from config.errors import error_page
from rolls.log.live.hub import hub
from rolls.log.live.relay import start
from rolls.log.live.stream import Stream
from rolls.log.live.views import ARRIVED, STREAM

from .body import FORM_LIMIT, UPLOAD_LIMIT, Body, Gone, Unreadable
from .replies import Reply, Send, call, send_download, send_stream, send_whole

# Matching a path to its view can take the square of its length, while every table waits.
PATH_LIMIT = 1024


class Gateway:
    """The ASGI application."""

    def __init__(self, application: Callable[..., Any]) -> None:
        self.application = application
        self.quick = ThreadPoolExecutor(4, "quick")
        self.slow = ThreadPoolExecutor(3, "slow")
        self.downloads = ThreadPoolExecutor(16, "download")
        self.one_at_a_time = asyncio.Lock()

    async def __call__(self, scope: dict[str, Any], receive: ASGIReceiveCallable, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self.run_lifespan(receive, send)
            return
        with suppress(Gone), ExitStack() as until_sent:
            reply, stream = await self.answer(scope, receive, until_sent)
            if stream:
                until_sent.callback(hub.leave, stream)
            if stream and reply.status == 200:
                await send_stream(reply, stream, receive, send)
            elif reply.download is not None:
                await send_download(reply, self.downloads, receive, send)
            else:
                await send_whole(reply, send)

    async def answer(
        self, scope: dict[str, Any], receive: ASGIReceiveCallable, until_sent: ExitStack
    ) -> tuple[Reply, Stream | None]:
        with closing(Body()) as body:
            environ = _environ(scope, body.file)
            try:
                workload = _workload(scope["path"])
                limit = UPLOAD_LIMIT if Workload.UPLOADS in workload else FORM_LIMIT
                await body.fill(receive, limit=limit, declared=int(environ.get("CONTENT_LENGTH", 0)))
            except Unreadable as error:
                page = error_page(error.status, error.message, plain="HTTP_HX_REQUEST" in environ)
                return Reply(page.status_code, page.items(), page.content), None
            environ["CONTENT_LENGTH"] = str(body.length)
            if Workload.ONE_AT_A_TIME in workload and body.length:
                await self.one_at_a_time.acquire()
                until_sent.callback(self.one_at_a_time.release)
            threads = self.slow if Workload.SLOW in workload else self.quick
            reply = await asyncio.get_running_loop().run_in_executor(threads, call, self.application, environ)
        return reply, environ.get(STREAM)

    async def run_lifespan(self, receive: ASGIReceiveCallable, send: Send) -> None:
        await receive()
        # A roll waits for the interpreter after each query; by default, 5 ms if another thread is busy.
        sys.setswitchinterval(0.001)
        collector.collect_less_often()
        hub.start()
        await asyncio.to_thread(start)
        await send({"type": "lifespan.startup.complete"})
        await receive()
        await send({"type": "lifespan.shutdown.complete"})


def _workload(path: str) -> Workload:
    if len(path) > PATH_LIMIT:
        raise Unreadable(404, "That address is too long to be one of this server's.")
    return workload_at(path)


def _environ(scope: dict[str, Any], body: IO[bytes]) -> dict[str, Any]:
    adapter: Any = WsgiToAsgiInstance(None, duplicate_header_limit=None)
    # In WSGI, a header with underscores could pass for the one with dashes.
    adapter.scope = {"headers": [header for header in scope["headers"] if b"_" not in header[0]]}
    environ: dict[str, Any] = adapter.build_environ(scope, body)
    environ[ARRIVED] = time.monotonic()
    return environ
