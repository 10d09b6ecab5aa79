"""A called check as pages play it: each fetches its board when nudged, and a player taps once it asks."""

import asyncio
import time

from ..phones import PATIENCE, Party, Phone, new_key

# As static/js/board.js waits, so that one request covers several nudges.
GATHER = 0.02


class Board:
    def __init__(self, phone: Phone, call: str) -> None:
        self.phone, self.call = phone, call
        self.wanted = False
        self.asks = asyncio.Event()
        self.drawing: asyncio.Task[None] | None = None
        phone.on_nudge = self.refresh

    def refresh(self) -> None:
        self.wanted = True
        if not self.drawing or self.drawing.done():
            self.drawing = asyncio.create_task(self._draw())

    async def _draw(self) -> None:
        while self.wanted:
            await asyncio.sleep(GATHER)
            self.wanted = False
            if self.call.encode() in (await self.phone.get(self.phone.table.url("board"))).body:
                self.asks.set()


async def called_check(party: Party, *, between_taps: float) -> float:
    """Play a called check. Return the seconds from the GM's tap until the last phone showed the prompt."""
    table, call = party.table, new_key()
    boards = [Board(phone, call) for phone in party.phones]
    cards, started = party.ledger.expect(party.phones, len(party.players)), time.perf_counter()
    async with asyncio.timeout(PATIENCE):
        subject = table.ids["skill_id"]
        await party.gm.post(
            table.url("new_call", "check"), key=call, subject=subject, difficulty=11, reason=cards.mark
        )
        for board in boards:
            await board.asks.wait()
        prompted = time.perf_counter() - started
        for board in boards[1:]:
            await board.phone.post(table.url("answer", call, board.phone.seat.character))
            board.refresh()
            await asyncio.sleep(between_taps)
        await cards.complete
        await asyncio.gather(*(board.drawing for board in boards if board.drawing))
    for phone in party.phones:
        phone.on_nudge = lambda: None
    return prompted
