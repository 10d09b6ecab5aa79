import asyncio
from typing import Any

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from . import systems
from .body import STALL_SECONDS

HEAD_LIMIT = 64 * 1024


class Connection(HttpToolsProtocol):
    """Uvicorn's HTTP connection, closed if the client stalls in sending headers or reading the response."""

    # Bytes received of the next request's headers. None from the end of the headers to the end of the body.
    head_size: int | None = 0
    stall: asyncio.TimerHandle | None = None

    def connection_made(self, transport: Any) -> None:
        super().connection_made(transport)
        if len(self.connections) > systems.CURRENT.most_connections:
            transport.abort()
            return
        # Start the keep-alive timeout, not the shorter stall timeout: a proxy may open a connection for
        # later.
        self.timeout_keep_alive_task = self.loop.call_later(
            self.timeout_keep_alive, self.timeout_keep_alive_handler
        )

    def connection_lost(self, exc: Exception | None) -> None:
        self.stop_clock()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        if self.head_size is not None:
            self.head_size += len(data)
        super().data_received(data)
        if self.head_size:
            self.start_clock()
            if self.head_size > HEAD_LIMIT:
                self.send_400_response("The request's headers are too large.")

    def on_headers_complete(self) -> None:
        self.head_size = None
        self.stop_clock()
        super().on_headers_complete()

    def on_message_complete(self) -> None:
        self.head_size = 0
        super().on_message_complete()

    def pause_writing(self) -> None:
        self.start_clock()
        super().pause_writing()

    def resume_writing(self) -> None:
        self.stop_clock()
        super().resume_writing()

    def shutdown(self) -> None:
        """End open streams and unfinished uploads, which would keep the server from stopping."""
        from rolls.log.live.hub import hub  # A worker imports this module before Django is set up.

        hub.drop_all(for_good=True)
        super().shutdown()
        if self.head_size is None:
            self.transport.abort()

    def start_clock(self) -> None:
        self.stall = self.stall or self.loop.call_later(STALL_SECONDS, self.transport.abort)

    def stop_clock(self) -> None:
        if self.stall:
            self.stall.cancel()
            self.stall = None
