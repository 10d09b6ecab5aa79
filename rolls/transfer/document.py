"""A checked campaign file, held compressed in memory until it is saved."""

import zlib
from collections import Counter, defaultdict
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from operator import attrgetter
from typing import Any

import msgspec

from .schema import Section

Columns = dict[str, list[Any]]

# zlib releases the GIL, so one batch is compressed while the next is checked.
_packer = ThreadPoolExecutor(1, "packer")


class Document:
    def __init__(self, campaign: Any, exported_by: str | None, version: int, *, is_adventure: bool) -> None:
        self.is_adventure = is_adventure
        self.version = version
        self.campaign = campaign
        self.exported_by = exported_by
        self.ids: list[str] = []
        self.gms: list[Any] = []
        # The number of rows in each section, by the section's name.
        self.counts: Counter[str] = Counter()
        self._batches: defaultdict[str, list[Future[bytes]]] = defaultdict(list)

    def add(self, section: Section, rows: list[Any]) -> None:
        self.counts[section.name] += len(rows)
        if section.name == "members":
            self.gms += [row for row in rows if row.is_gm]
        columns = {field.name: list(map(attrgetter(field.name), rows)) for field in section.fields}
        self.ids += columns.get("id", [])
        batches = self._batches[section.name]
        # Without this wait, a slow packer would leave the whole section in memory, uncompressed.
        wait(batches[-1:])
        batches.append(_packer.submit(zlib.compress, msgspec.msgpack.encode(columns), 1))

    def batches(self, section: Section) -> Iterator[Columns]:
        """Yield a section's rows in order, a batch at a time, as a list of values for each field."""
        for batch in self._batches[section.name]:
            yield msgspec.msgpack.decode(zlib.decompress(batch.result()))
