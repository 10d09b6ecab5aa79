"""A bare HTTP/1.1 client. The driver shares the processor with the server, and a library is too slow."""

import asyncio
import gzip
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import httptools


@dataclass
class Response:
    status: int = 0
    headers: dict[bytes, bytes] = field(default_factory=dict)
    chunks: list[bytes] = field(default_factory=list)
    # As transferred: the head, and the body as it was compressed.
    size: int = 0

    @property
    def body(self) -> bytes:
        body = b"".join(self.chunks)
        return gzip.decompress(body) if self.headers.get(b"content-encoding") == b"gzip" else body


class Connection(asyncio.Protocol):
    """One connection, which stays open from request to request."""

    def __init__(self) -> None:
        self.parser = httptools.HttpResponseParser(self)
        self.reply: asyncio.Future[Response] = asyncio.Future()
        self.response = Response()
        self.on_chunk: Callable[[bytes], None] = self.response.chunks.append

    @classmethod
    async def open(cls, port: int) -> "Connection":
        return (await asyncio.get_running_loop().create_connection(cls, "127.0.0.1", port))[1]

    def send(
        self, request: bytes, on_chunk: Callable[[bytes], None] | None = None
    ) -> asyncio.Future[Response]:
        self.response, self.reply = Response(), asyncio.Future()
        self.on_chunk = on_chunk or self.response.chunks.append
        self.transport.write(request)
        return self.reply

    def close(self) -> None:
        self.reply.cancel()
        self.transport.close()

    def connection_made(self, transport: Any) -> None:
        self.transport: asyncio.Transport = transport

    def connection_lost(self, exc: Exception | None) -> None:
        if not self.reply.done():
            self.reply.set_exception(ConnectionError("The server closed the connection."))

    def data_received(self, data: bytes) -> None:
        self.response.size += len(data)
        self.parser.feed_data(data)

    def on_header(self, name: bytes, value: bytes) -> None:
        self.response.headers[name.lower()] = value

    def on_body(self, chunk: bytes) -> None:
        self.on_chunk(chunk)

    def on_message_complete(self) -> None:
        self.response.status = self.parser.get_status_code()
        if not self.reply.done():
            self.reply.set_result(self.response)


class Events:
    """Cuts a stream into whole server-sent events, wherever its chunks happen to end."""

    def __init__(self, on_event: Callable[[bytes], None]) -> None:
        self.on_event = on_event
        self.rest = b""

    def __call__(self, chunk: bytes) -> None:
        *events, self.rest = (self.rest + chunk).split(b"\n\n")
        for event in events:
            self.on_event(event)
