"""Streams a whole campaign as JSON, with one row on each line."""

from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing, contextmanager
from itertools import islice
from typing import Any

import msgspec
from django.db import connection
from django.db.models import Q, TextField
from django.db.models.functions import Cast
from django.utils.text import compress_sequence

from campaigns.models import Campaign, Member

from .schema import CAMPAIGN, FORMAT, SECTIONS, VERSION, Section

Chunks = Generator[bytes, None, None]

_BEGIN_READING = {"sqlite": "BEGIN DEFERRED", "postgresql": "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"}


def export_campaign(
    campaign: Campaign, *, by: Member | None = None, on_rows: Callable[[int], object] = int
) -> Chunks:
    """Yield the export in chunks.

    The generator holds a transaction, so iterate it on one thread, and close it if you stop early.
    """
    with snapshot():
        [settings] = rows_of(CAMPAIGN, campaign)
        head = {"format": FORMAT, "version": VERSION, "exported_by": by and by.pk, "campaign": settings}
        yield from write(head, SECTIONS, lambda section: rows_of(section, campaign), on_rows)


def write(
    head: dict[str, Any],
    sections: Iterable[Section],
    read: Callable[[Section], Any],
    on_rows: Callable[[int], object] = int,
) -> Chunks:
    yield msgspec.json.encode(head).removesuffix(b"}")
    for section in sections:
        yield f',\n"{section.name}":['.encode()
        with closing(read(section)) as rows:
            separator = b"\n"
            while batch := list(islice(rows, section.batch)):
                yield separator + b",\n".join(map(msgspec.json.encode, batch))
                separator = b",\n"
                on_rows(len(batch))
        yield b"]"
    yield b"}\n"


def count_rows(campaign: Campaign) -> int:
    return sum(section.model.objects.filter(**{section.path: campaign.pk}).count() for section in SECTIONS)


def gzipped(chunks: Chunks) -> Chunks:
    with closing(chunks):
        yield from compress_sequence(chunks)


@contextmanager
def snapshot() -> Iterator[None]:
    """Read a consistent snapshot while play goes on. On SQLite, `atomic` would take the write lock."""
    if connection.in_atomic_block:
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute(_BEGIN_READING[connection.vendor])
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def rows_of(section: Section, campaign: Campaign) -> Any:
    """Yield a section's rows. JSON columns are passed on as they are stored, unparsed."""
    names = [field.name for field in section.fields]
    columns = [Cast(name, TextField()) if name in section.json_names else name for name in names]
    rows = section.model.objects.filter(section.only or Q(), **{section.path: campaign.pk})
    for values in rows.order_by(*section.order).values_list(*columns).iterator(section.batch):
        row = dict(zip(names, values, strict=True))
        for name in section.json_names:
            row[name] = msgspec.Raw(row[name] or "null")
        yield row
