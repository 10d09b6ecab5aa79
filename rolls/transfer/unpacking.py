"""Gives a campaign file's text a part at a time, so that it is never in memory whole."""

import codecs
import gzip
import json
import zlib
from collections.abc import Iterator
from functools import partial
from itertools import chain
from typing import IO

from campaigns.support.problems import BadFile

GZIP = b"\x1f\x8b"
_CHUNK = 2**18


def chunks(file: IO[bytes]) -> Iterator[bytes]:
    """Yield the file from its start, unpacked."""
    file.seek(0)
    is_packed = file.read(len(GZIP)) == GZIP
    file.seek(0)
    source = gzip.GzipFile(fileobj=file, mode="rb") if is_packed else file
    try:
        yield from iter(partial(source.read, _CHUNK), b"")
    except (OSError, EOFError, zlib.error) as error:
        raise BadFile("The file is damaged or cut short. Download the export again.") from error


def as_utf8(parts: Iterator[bytes]) -> Iterator[bytes]:
    """Convert JSON to UTF-8. PowerShell's `>` saves UTF-16, and Notepad adds a byte-order mark."""
    first = next(parts, b"")
    encoding, parts = json.detect_encoding(first), chain([first], parts)
    return parts if encoding == "utf-8" else map(str.encode, codecs.iterdecode(parts, encoding, "replace"))


class Text:
    """A window on the file's UTF-8. Moving it forwards is cheap; moving it back unpacks the file again."""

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
