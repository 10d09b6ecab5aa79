"""The same requests to a young campaign and an old one, by turns."""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Callable
from statistics import median

from .load import PAUSE
from .phones import Party, connect, disconnect, seconds_for

Job = Callable[[], Awaitable[object]]


async def compare(young: Party, old: Party, repeats: int) -> dict[str, list[float]]:
    """Return, by request, the median milliseconds in each campaign."""
    parties = [young, old]
    times = await _turn_about([_reading(party) for party in parties], repeats)
    await connect(parties)
    # A roll's time is the shortest and varies most, so rolls are repeated more often.
    times |= await _turn_about([{"Roll": party.roll} for party in parties], 3 * repeats)
    disconnect(parties)
    return times


def _reading(party: Party) -> dict[str, Job]:
    table, player, ids = party.table, party.players[0], party.table.ids
    history, mine = table.url("history"), f"character={player.seat.character}"

    async def catch_up() -> None:
        player.cursor = ids["thirty_ago"]
        await player.listen()
        player.hang_up()

    return {
        "Table page, player": lambda: player.get(table.url("table")),
        "Table page, GM": lambda: party.gm.get(table.url("table")),
        "Stream, with 30 entries and the board": catch_up,
        "History, one character's successes": lambda: player.get(f"{history}?{mine}&outcome=success"),
        "History, in the first session": lambda: player.get(f"{history}?before={ids['entry_id']}"),
    }


async def _turn_about(sides: list[dict[str, Job]], repeats: int) -> dict[str, list[float]]:
    times = defaultdict(list)
    for name in sides[0]:
        for _ in range(repeats):
            for side, jobs in enumerate(sides):
                # Without a pause, a roll may wait while the previous roll's boards are rendered.
                await asyncio.sleep(PAUSE)
                times[name, side].append(1000 * await seconds_for(jobs[name]()))
    return {name: [median(times[name, side]) for side in range(len(sides))] for name in sides[0]}
