"""Reads an untrusted campaign file into a document that is safe to save."""

import gzip
import io
import json
import re
import zlib
from typing import Any

import msgspec

from campaigns.sheetfiles.problems import BadFile

from .checking import Watch, check_document
from .schema import FORMAT, VERSION, Document, Header, row_count

MAX_UPLOAD_MB = 32
MAX_UNPACKED_MB = 400
MAX_ROWS = 500_000

_GZIP = b"\x1f\x8b"
_NOT_OURS = (
    "This is not a campaign exported by Tableside. Skills and characters go in a campaign's Files tab."
)


def is_campaign_file(data: bytes) -> bool:
    return data.startswith(_GZIP) or bool(re.match(rb'\s*\{\s*"', _utf8(data[:400])))


def read_campaign(data: bytes, *, watch: Watch = iter) -> Any:
    text = _utf8(_unpacked(data))
    if b"\\u0000" in text and b"\\u0000" in text.replace(b"\\\\", b""):
        raise BadFile("The file holds a NUL character (\\u0000), which no text may.")
    _check_header(_decode(text, Header))
    document = _decode(text, Document)
    if row_count(document) > MAX_ROWS:
        raise BadFile(f"The campaign is over the limit of {MAX_ROWS:,} rows.")
    check_document(document, watch)
    return document


def _unpacked(data: bytes) -> bytes:
    limit = MAX_UNPACKED_MB * 2**20
    if data.startswith(_GZIP):
        try:
            # Measured first, so that a file over the limit is never held in memory.
            size = gzip.GzipFile(fileobj=io.BytesIO(data)).seek(limit + 1)
            if size <= limit:
                return zlib.decompress(data, zlib.MAX_WBITS | 16, size or 1)
        except (OSError, EOFError, zlib.error) as error:
            raise BadFile("The file is damaged or cut short. Download the export again.") from error
    elif len(data) <= limit:
        return data
    raise BadFile(f"Unpacked, the file is over the limit of {MAX_UNPACKED_MB} MB.")


def _utf8(data: bytes) -> bytes:
    """Return the file as UTF-8. PowerShell's `>` saves UTF-16, and Notepad adds a byte-order mark."""
    encoding = json.detect_encoding(data)
    return data if encoding == "utf-8" else data.decode(encoding, "replace").encode()


def _decode(text: bytes, shape: Any) -> Any:
    if not re.match(rb"\s*\{", text):
        raise BadFile("The file doesn't start as JSON does, with “{”.", _NOT_OURS)
    try:
        return msgspec.json.decode(text, type=shape)
    except msgspec.ValidationError as error:
        raise BadFile(f"The file has a wrong value: {error!s:.300}.") from error
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise BadFile(f"The file is damaged or cut short ({error}). Export the campaign again.") from error
    except RecursionError as error:
        raise BadFile("The file is nested too deeply to be a campaign.") from error


def _check_header(header: Header) -> None:
    if header.format != FORMAT or header.version < 1:
        raise BadFile(_NOT_OURS)
    if header.version > VERSION:
        raise BadFile(
            f"This file is from a newer Tableside (format {header.version}; this one reads up to {VERSION}). "
            "Upgrade Tableside, then import it again."
        )
