"""Reads a request's body, within limits, before a thread is taken."""

import asyncio
from typing import IO

from asgiref.typing import ASGIReceiveCallable

MB = 1024 * 1024
FORM_LIMIT = 1 * MB
UPLOAD_LIMIT = 33 * MB
STALL_SECONDS = 30


class Refused(Exception):
    def __init__(self, status: int, message: str) -> None:
        self.status = status
        self.message = message


class Gone(Exception):
    """The client went away."""


async def read_body(receive: ASGIReceiveCallable, body: IO[bytes], *, path: str, declared: int) -> int:
    """Fill `body` and return its length."""
    limit = UPLOAD_LIMIT if path.endswith("/import/") else FORM_LIMIT
    length = 0
    more = True
    while more and max(declared, length) <= limit:
        try:
            async with asyncio.timeout(STALL_SECONDS):
                message = await receive()
        except TimeoutError:
            raise Refused(408, "The upload stalled. Check your connection and try again.") from None
        if message["type"] != "http.request":
            raise Gone
        length += _store(body, message["body"])
        more = message["more_body"]
    if max(declared, length) > limit:
        raise Refused(413, f"That is too large. The server accepts up to {limit // MB} MB here.")
    body.seek(0)
    return length


def _store(body: IO[bytes], chunk: bytes) -> int:
    try:
        body.write(chunk)
        body.flush()
    except OSError:
        raise Refused(503, "The server has no room for that upload: its disk may be full.") from None
    return len(chunk)
