"""Reads a request's body, within limits, before a thread is taken."""

import asyncio
from tempfile import SpooledTemporaryFile

from asgiref.typing import ASGIReceiveCallable

MB = 1024 * 1024
IN_MEMORY = 64 * 1024
FORM_LIMIT = 1 * MB
UPLOAD_LIMIT = 33 * MB
# This holds the largest campaign file, `rolls.transfer.reading.MAX_UPLOAD_MB`, and the rest of its form.
CAMPAIGN_FILE_LIMIT = 171 * MB
# The limit for all request bodies together.
DISK_LIMIT = 350 * MB
STALL_SECONDS = 30


class Unreadable(Exception):
    def __init__(self, status: int, message: str) -> None:
        self.status = status
        self.message = message


class Gone(Exception):
    """The client disconnected."""


class Body:
    """Holds a body in memory while it is small, then on disk. Its methods run on the event loop."""

    on_disk: set["Body"] = set()

    def __init__(self) -> None:
        self.file = SpooledTemporaryFile(IN_MEMORY)  # noqa: SIM115
        self.length = 0

    async def fill(self, receive: ASGIReceiveCallable, *, limit: int, declared: int) -> None:
        more = True
        while more and max(declared, self.length) <= limit:
            chunk, more = await _next_chunk(receive)
            self._store(chunk)
        if max(declared, self.length) > limit:
            raise Unreadable(413, f"That is too large. The server accepts up to {limit // MB} MB here.")
        self.file.seek(0)

    def close(self) -> None:
        self.on_disk.discard(self)
        self.file.close()

    def _store(self, chunk: bytes) -> None:
        self.length += len(chunk)
        if self.length > IN_MEMORY:
            self.on_disk.add(self)
            if sum(body.length for body in self.on_disk) > DISK_LIMIT:
                raise Unreadable(503, "The server is busy with other uploads. Try again in a minute.")
        try:
            self.file.write(chunk)
            self.file.flush()
        except OSError:
            raise Unreadable(503, "The server has no room for that upload: its disk may be full.") from None


async def _next_chunk(receive: ASGIReceiveCallable) -> tuple[bytes, bool]:
    """Wait for the next piece of the body. Return it, and whether more follow."""
    try:
        async with asyncio.timeout(STALL_SECONDS):
            message = await receive()
    except TimeoutError:
        raise Unreadable(408, "The upload stalled. Check your connection and try again.") from None
    if message["type"] != "http.request":
        raise Gone
    return message["body"], message["more_body"]
