"""What uploads share: a form that reads its file, and telling an export from a spreadsheet."""

import codecs
import gzip
import json
import re
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain
from typing import IO, Any

from django import forms

from .layout import helper_for
from .problems import BadFile

_FORMAT_NAME = re.compile(b'"tableside-(campaign|adventure)"')
GZIP = b"\x1f\x8b"
_CHUNK = 2**18


class UploadForm(forms.Form):
    """An upload form whose cleaned `file` is the result of calling `read` on the uploaded file."""

    max_mb: int
    read: Callable[[IO[bytes]], Any]
    helper = helper_for()

    def clean_file(self) -> Any:
        upload = self.cleaned_data["file"]
        if upload.size > self.max_mb * 2**20:
            raise forms.ValidationError(self.fields["file"].error_messages["too_big"])
        try:
            return self.read(upload.file)
        except BadFile as error:
            raise forms.ValidationError([*error.problems]) from error


def chunks(file: IO[bytes]) -> Iterator[bytes]:
    """Yield the file's bytes from the start, decompressed if the file is gzipped."""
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


def is_campaign_file(file: IO[bytes]) -> bool:
    file.seek(0)
    start = file.read(400)
    file.seek(0)
    return start.startswith(GZIP) or bool(re.match(rb'\s*\{\s*"', b"".join(as_utf8(iter([start])))))


def is_our_export(file: IO[bytes]) -> bool:
    """Tell a campaign or adventure file from a spreadsheet, and from another tool's JSON."""
    start = next(as_utf8(chunks(file)), b"") if is_campaign_file(file) else b""
    file.seek(0)
    return bool(_FORMAT_NAME.search(start))
