"""Times requests by the name of the view that they reach."""

import re
import time
from collections import defaultdict
from collections.abc import Awaitable
from statistics import median
from typing import Any
from urllib.parse import urlsplit

from bs4 import BeautifulSoup
from django.urls import resolve

from ..forms import filled_in
from ..phones import Party, Phone, Unexpected
from ..wire import Response


class Stopwatch:
    def __init__(self, party: Party) -> None:
        self.party, self.table, self.ids = party, party.table, party.table.ids
        self.gm, self.player = party.gm, party.players[0]
        self.times: defaultdict[str, list[float]] = defaultdict(list)

    async def get(self, phone: Phone, path: str, note: str = "") -> Response:
        return await self.time("GET", path, phone.get(path), note)

    async def post(self, phone: Phone, view: str, /, *args: str, note: str = "", **fields: Any) -> Response:
        path = self.table.url(view, *args)
        return await self.time("POST", path, phone.post(path, **fields), note)

    async def submit(self, view: str, /, *args: str, **changes: Any) -> Response:
        """Have the GM open a page, and send its longest form with these changes."""
        page = BeautifulSoup((await self.gm.get(self.table.url(view, *args))).body, "html.parser")
        form = max(page.select("form"), key=lambda form: len(form.select("[name]")))
        return await self.post(self.gm, view, *args, **filled_in(str(form)) | changes)

    async def first_match(self, pattern: bytes, path: str, phone: Phone | None = None) -> str:
        """Find something in a page, untimed. The page is the GM's, unless another phone is given."""
        found = re.search(pattern, (await (phone or self.gm).get(path)).body)
        assert found, f"No {pattern!r} in {path}"
        return found[1].decode()

    async def newest_entry(self) -> str:
        return await self.first_match(rb'<article\s+id="e(\w+)"', self.table.url("log"))

    async def open_round(self) -> str:
        return await self.first_match(rb'"round": "(\w+)"', self.table.url("table"))

    async def time(self, method: str, path: str, request: Awaitable[Response], note: str = "") -> Response:
        view = resolve(urlsplit(path).path).url_name
        started = time.perf_counter()
        response = await request
        self.times[f"{method} {view}" + (note and f", {note}")].append(time.perf_counter() - started)
        await self._require_accepted(path, response)
        return response

    async def _require_accepted(self, path: str, response: Response) -> None:
        """Fail on a refused change of settings or sheets, which redirects just as an accepted one does."""
        cookie = response.headers.get(b"set-cookie", b"").decode().partition(";")[0]
        if cookie.partition("=")[0].endswith("-messages"):
            page = await self.gm.get("/", Cookie=f"{self.gm.headers['Cookie']}; {cookie}")
            if b"notice-error" in page.body:
                raise Unexpected(path.encode(), response)

    def medians(self) -> dict[str, float]:
        return {name: 1000 * median(times) for name, times in self.times.items()}
