"""Reads a campaign file's text a part at a time, so that the whole text is never in memory."""

from typing import IO

from campaigns.support.uploads import as_utf8, chunks


class Text:
    """A window on the file's UTF-8. Moving forwards is cheap; moving back unpacks the file again."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self._rewind()

    def read(self, start: int, size: int) -> bytes:
        if start < self._start:
            self._rewind()
        while self._start + len(self._held) < start + size and (part := next(self._parts, b"")):
            self._held += part
            passed = min(start - self._start, len(self._held))
            del self._held[:passed]
            self._start += passed
        offset = start - self._start
        return bytes(memoryview(self._held)[offset : offset + size])

    def _rewind(self) -> None:
        self._parts = as_utf8(chunks(self._file))
        self._held = bytearray()
        self._start = 0
