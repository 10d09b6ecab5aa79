"""Locates and counts a campaign file's rows without building them.

msgspec parses only whole texts, so this module cuts the file into short ones. msgspec still validates them.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import msgspec

from campaigns.support.problems import BadFile, quoted

from .unpacking import Text

# This fits the longest text that a row may hold, in emoji, together with the largest record.
MAX_ROW_MB = 24
NOT_OURS = (
    "This is not a campaign exported by Tableside, nor an adventure. JSON from other tools isn't read. "
    "Skills and characters are read from a CSV or XLSX file, in a campaign's Files tab."
)
_MAX_DEPTH = 32
_MAX_KEYS = 100
_USUAL_ROW_BYTES = 2**13
_RUN_BYTES = 2**20
_TOO_DEEP = "The file is nested too deeply to be a campaign."


def _value_pattern() -> bytes:
    """Build a pattern for a JSON value, even one that is cut short.

    Only too deep a nesting fails to match.
    """
    string = rb'"[^"]*+"?+'
    plain = rb'[^"\[\]{}]*+'
    inside = flat = rb"%b(?:%b%b)*+" % (plain, string, plain)
    for _ in range(_MAX_DEPTH):
        nested = rb"(?:[\[{]%b(?:[\]}]|\Z))" % inside
        inside = rb"%b(?:%b%b)*+" % (flat, nested, flat)
    return rb'\s*+(?>%b|%b|(?![\[{])[^"\[\]{},:]*+)\s*+' % (string, nested)


_VALUE = re.compile(_value_pattern())
_VALUES = re.compile(rb"(?:%b,)*" % _VALUE.pattern)
_SPACE = re.compile(rb"[ \t\r\n]*")
_ALL_SQUARE = bytes.maketrans(b"{}", b"[]")
_NOT_MARKS = bytes(byte for byte in range(256) if byte not in b'"[]{}')


@dataclass(frozen=True, slots=True)
class Run:
    """The position and size in bytes of some consecutive rows of a list, and how many they are."""

    start: int
    size: int
    rows: int


class Outline:
    """A file's structure, which `scan` fills in.

    `head` is the file with every list emptied, and `runs` locates each list's rows.
    """

    def __init__(self, text: Text) -> None:
        self.text = text
        self.head = bytearray()
        self.runs: dict[str, list[Run]] = {}
        self._at = 0

    def scan(self) -> Iterator[int]:
        """Read through the file, yielding the number of rows in each run as it is found."""
        if not self._skip(b"{"):
            raise BadFile(NOT_OURS)
        self.head += b"{"
        for _ in range(_MAX_KEYS):
            if self._skip(b"}"):
                break
            yield from self._member()
        else:
            raise BadFile(NOT_OURS)
        self.head += b"}"
        self._skip_space()
        if self.text.read(self._at, 1):
            raise self._damaged()

    def _member(self) -> Iterator[int]:
        if len(self.head) > 1:
            self._expect(b",")
            self.head += b","
        key = self._value("A name in the file")
        self._expect(b":")
        name = decode(key, str)
        if self._skip(b"["):
            self.head += key + b":[]"
            yield from self._list(name)
        else:
            self.head += key + b":" + self._value(quoted(name))
        if len(self.head) > MAX_ROW_MB * 2**20:
            raise _too_long(quoted(name))

    def _list(self, name: str) -> Iterator[int]:
        runs = self.runs[name] = []
        while not self._skip(b"]"):
            if runs:
                self._expect(b",")
            start = self._at
            window = self.text.read(start, _RUN_BYTES)
            self._at += _length_of_lines(window) or _length(_VALUES, window)
            before = self.text.read(start, self._at - start)
            last = self._value(f"A row of {quoted(name)}")
            if not last.strip():
                raise self._damaged()
            rows = len(decode(b"[%b%b]" % (before, last), list[msgspec.Raw], start=start - 1))
            runs.append(Run(start, self._at - start, rows))
            yield rows

    def _value(self, what: str) -> bytes:
        for size in (_USUAL_ROW_BYTES, _RUN_BYTES, MAX_ROW_MB * 2**20):
            window = self.text.read(self._at, size)
            if (length := _length(_VALUE, window)) < size:
                self._at += length
                return window[:length]
        raise _too_long(what)

    def _skip(self, mark: bytes) -> bool:
        """Step over this punctuation mark if it comes next. Return whether it did."""
        self._skip_space()
        found = self.text.read(self._at, 1) == mark
        self._at += found
        return found

    def _skip_space(self) -> None:
        while length := _length(_SPACE, self.text.read(self._at, 2**16)):
            self._at += length

    def _expect(self, mark: bytes) -> None:
        if not self._skip(mark):
            raise self._damaged()

    def _damaged(self) -> BadFile:
        return _damaged(f"at byte {self._at}")


def decode(text: bytes, shape: Any, *, start: int = 0, path: str = "$", rows_before: int = 0) -> Any:
    """Parse a part of the file. The other arguments locate the part, for error messages."""
    try:
        return msgspec.json.decode(text, type=shape)
    except msgspec.ValidationError as error:
        problem = re.sub(r"`\$\[(\d+)", lambda row: f"`{path}[{rows_before + int(row[1])}", str(error))
        raise BadFile(f"The file has a wrong value: {problem:.300}.") from error
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        problem = re.sub(r"(?<=\(byte )\d+", lambda byte: str(start + int(byte[0])), str(error))
        raise _damaged(problem) from error
    except RecursionError as error:
        raise BadFile(_TOO_DEEP) from error


def _length(pattern: re.Pattern[bytes], window: bytes) -> int:
    if not (match := pattern.match(_without_escapes(window))):
        raise BadFile(_TOO_DEEP)
    return match.end()


def _length_of_lines(window: bytes) -> int:
    """Return the length up to the last comma that ends a line, or 0 unless only whole values precede it.

    An export has one row on each line, and balancing its brackets is several times as fast as `_VALUES`.
    """
    length = window.rfind(b",\n") + 1
    marks = _without_escapes(window[:length]).translate(_ALL_SQUARE, _NOT_MARKS).replace(b'""', b"")
    brackets = b"".join(marks.split(b'"')[::2])
    for _ in range(_MAX_DEPTH):
        brackets = brackets.replace(b"[]", b"")
    return 0 if brackets else length


def _without_escapes(window: bytes) -> bytes:
    """Blank out escaped backslashes and quotation marks, so that a string ends at the next quotation mark."""
    return window.replace(b"\\\\", b"__").replace(b'\\"', b"__") if b"\\" in window else window


def _too_long(what: str) -> BadFile:
    return BadFile(f"{what} is over the limit of {MAX_ROW_MB} MB for one value.")


def _damaged(detail: str) -> BadFile:
    return BadFile(f"The file is damaged or cut short ({detail}). Export the campaign again.")
