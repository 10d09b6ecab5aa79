"""Caches the last few uploaded spreadsheets, so that each choice needs no new upload and parse.

If a file has left the cache, the page sends it again.
"""

import hashlib
from dataclasses import dataclass

from django.core.cache.backends.locmem import LocMemCache
from django.http import HttpRequest, QueryDict

from campaigns.models import Member
from campaigns.support.problems import BadFile

from .answers import Answers
from .choices import KINDS
from .encodings import ENCODINGS
from .forms import TablesForm
from .opening import Spreadsheet, open_spreadsheet
from .stat_blocks import read_blocks

# Holds one file for each of four members. A fifth file evicts the least recently used.
_cache = LocMemCache("spreadsheets", {"TIMEOUT": 3600, "OPTIONS": {"MAX_ENTRIES": 4, "CULL_FREQUENCY": 4}})


@dataclass(frozen=True)
class Upload:
    digest: str
    file: Spreadsheet
    # The GM's answers about this file.
    posted: QueryDict

    @property
    def encoding(self) -> str | None:
        return _encoding(self.posted)

    @property
    def answers(self) -> list[Answers]:
        return [Answers(self.posted, index) for index in range(len(self.file.sheets))]


def receive(request: HttpRequest, member: Member) -> Upload | None:
    """Return the uploaded or cached file, or None if the page must send the file again."""
    if "text" in request.POST:
        return _pasted(request.POST)
    if "file" in request.FILES or "upload" not in request.POST:
        upload = _open(request)
        _cache.set(member.pk, ((upload.digest, upload.encoding), upload.file))
        return upload
    digest = request.POST.get("upload", "")
    key, file = _cache.get(member.pk, (None, None))
    if key != (digest, _encoding(request.POST)):
        return None
    lacking = (index for index, sheet in enumerate(file.sheets) if not sheet.is_whole)
    return (
        None
        if any(_is_wanted(request.POST, index) for index in lacking)
        else Upload(digest, file, request.POST)
    )


def forget(member: Member) -> None:
    _cache.delete(member.pk)


def _open(request: HttpRequest) -> Upload:
    form = TablesForm(request.POST, request.FILES)
    if not form.is_valid():
        raise BadFile(*map(str, form.errors["file"]))
    data = form.cleaned_data["file"]
    digest = hashlib.sha256(data).hexdigest()
    posted = _answers_about(digest, request.POST)
    file = open_spreadsheet(
        data,
        form["file"].data.name,
        encoding=_encoding(posted),
        is_wanted=lambda at, _: _is_wanted(posted, at),
    )
    return Upload(digest, file, posted)


def _pasted(posted: QueryDict) -> Upload:
    """Read pasted stat blocks. The page sends them with every choice, so they need no place in the cache."""
    text = posted.get("text", "")
    digest = hashlib.sha256(text.encode()).hexdigest()
    return Upload(digest, Spreadsheet("", [read_blocks(text)]), _answers_about(digest, posted))


def _answers_about(digest: str, posted: QueryDict) -> QueryDict:
    """Drop the answers that were given for another file."""
    return posted if posted.get("upload") == digest else QueryDict()


def _encoding(posted: QueryDict) -> str | None:
    return posted.get("encoding") if posted.get("encoding") in ENCODINGS else None


def _is_wanted(posted: QueryDict, sheet: int) -> bool:
    return Answers(posted, sheet).kind in KINDS
