"""Every address is fetched, and every move is made, by someone who may."""

import time
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from django.urls import get_resolver, reverse

from tests.real_server import Server

from .. import servers
from ..cast import Table
from ..ledger import Ledger
from ..phones import Party, Unexpected, disconnect
from ..seed.tables import seat_tables
from ..seed.years import campaign_with
from . import d20, moves, ready, seats
from .stopwatch import Stopwatch

# The arguments of `campaign_with`.
SIZES = {
    "small": {"rolls": 1000, "attempts": 20, "prep": 1},
    "large": {
        "rolls": 100_000,
        "characters": 50,
        "skills": 300,
        "attempts": 200,
        "prep": 10,
        "pages": 500,
        "pictures": 200,
    },
}
REPEATS = 7
# Each repeat uses up one of the few ready foes.
READY_REPEATS = 3
# A request is not repeated once it has taken this many seconds in all.
ENOUGH = 3
CONSTANTS = {"mode": "check", "kind": "characters", "form": "xlsx", "what": "check"}
# A stream ends only if its page polls.
STREAMS = {"stream", "screen_stream"}


async def measure(folder: Path, size: dict[str, int]) -> dict[str, float]:
    """Return the median milliseconds of each request, in a new campaign of this size."""
    with servers.tableside(folder) as server:
        return await _time_all(server, server.start().call(partial(campaign_with, **size)), size["prep"])


async def _time_all(server: Server, table: Table, scale: int) -> dict[str, float]:
    watch = Stopwatch(Party(server.port, table, Ledger()))
    await watch.get(watch.party.players[1], table.url("statistics"), "first visit")
    for phone, path, note in [*_every_address(watch), *_variations(watch)]:
        await _repeat(watch, phone, path, note)
    for phone, note in ((watch.gm, "the GM's board"), (watch.player, "a player's board")):
        phone.cursor = (await phone.get(table.url("log"))).headers[b"stream-cursor"].decode()
        await _repeat(watch, phone, f"{phone.stream_path}&poll", note)
    for phone, away in ((watch.player, "asks"), (watch.gm, "members")):
        await _repeat(watch, phone, f"{table.url('stream')}?away={away}&poll", f"away from the table: {away}")
    screen = reverse("screen_stream", args=[table.ids["screen_token"]])
    await _repeat(watch, watch.gm, f"{screen}?poll", "")
    # These come before the moves, which rename the skills that ready sheets need.
    [elsewhere] = server.call(seat_tables, 1, 1 + READY_REPEATS)
    await ready.join_and_leave(watch, elsewhere.seats[1:])
    await seats.change_phones(watch, *elsewhere.seats[1:3])
    for _ in range(READY_REPEATS):
        await ready.fight_ready_foes(watch)
    await moves.make_all(watch)
    disconnect([watch.party])
    at_d20 = await d20.measure(server, REPEATS, scale)
    return watch.medians() | {f"{name}, d20": ms for name, ms in at_d20.medians().items()}


async def _repeat(watch: Stopwatch, *request: Any) -> None:
    started = time.perf_counter()
    for _ in range(REPEATS):
        try:
            await watch.get(*request)
        except Unexpected as refusal:
            # The address takes only POST, or needs a fight. `moves` times both kinds.
            if refusal.status in (405, 409):
                return
            raise
        if time.perf_counter() - started > ENOUGH:
            return


def routes() -> dict[str, list[str]]:
    """Return the parameters of each named address."""
    known = get_resolver().reverse_dict
    return {name: known[name][0][0][1] for name in known if isinstance(name, str)}


def _every_address(watch: Stopwatch) -> Iterator[tuple[Any, str, str]]:
    for name, parameters in sorted(routes().items()):
        ids = watch.ids | CONSTANTS | {"token": watch.ids.get(f"{name}_token", "")}
        # An address that names something unseeded takes only POST.
        with suppress(KeyError):
            if name not in STREAMS:
                yield watch.gm, reverse(name, args=[ids[parameter] for parameter in parameters]), ""


def _variations(watch: Stopwatch) -> Iterator[tuple[Any, str, str]]:
    url, ids, player = watch.table.url, watch.ids, watch.player
    for name in ("table", "history", "statistics"):
        yield player, url(name), "player"
    roll = url("roll", player.seat.character, player.seat.skills[0])
    yield player, f"{roll}?preview=odds&difficulty=11&advantage=1", "odds preview"
    skills = "&".join(f"skills={pk}" for pk in ids["skills"].split(","))
    odds = f"preview=odds&difficulty=11&goal=8&max_failures=3&no_repeat=on&{skills}"
    yield watch.gm, f"{url('new_challenge')}?{odds}", "odds preview"
    yield watch.gm, f"{url('party')}?show=npcs", "NPCs"
    yield watch.gm, f"{url('statistics')}?session={ids['session_id']}", "one session"
    for name in ("recap", "session_markdown", "session_chat"):
        yield player, url(name, ids["long_session"]), "with scenes"
    yield player, url("last_time"), "player"
    yield player, url("sheet", player.seat.character), "player"
    yield player, f"{url('journal')}?q=tide", "search, common word"
    for word, note in (("tide", "common word"), ("unicorn", "no match")):
        yield watch.gm, f"{url('history')}?q={word}", f"search with the GM's prep, {note}"
    for what in ("challenge", "fight"):
        yield watch.gm, url("new_cue", ids["scene_id"], what), what
    yield player, url("free_roll", player.seat.character), "with saved rolls"
    for query, note in {
        "q=harbour": "search, common word",
        "q=unicorn": "search, no match",
        "q=harbour+cellar": "search, two words that no card has together",
        f"skill={ids['skill_id']}&character={ids['character_id']}&outcome=failure": "three filters",
        f"challenge={ids['challenge_id']}": "one challenge",
    }.items():
        yield player, f"{url('history')}?{query}", note
