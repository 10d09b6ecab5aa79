"""What a table does in an evening, request for request as its pages do.

A scene returns the seconds that each of its moves took, from the tap until every page showed it.
"""

import asyncio
from collections.abc import Awaitable, Callable

from .forms import filled_in
from .phones import Party, Phone, new_key

Pause = Callable[[], Awaitable[object]]
Times = list[float | None]
DIFFICULTY = 11


async def called_check(party: Party, pause: Pause) -> Times:
    """Have the GM call a check of the whole party, and the players answer one after another."""
    table, gm, call, mark = party.table, party.gm, new_key(), party.ledger.new_mark()
    path = table.url("new_call", "check")
    form = await _open(gm, path)
    form |= {"key": call, "subject": table.ids["skill_id"], "difficulty": DIFFICULTY, "reason": mark}

    def prompted(phone: Phone) -> bool:
        asked = party.players[-1] if phone is gm else phone
        return phone.board.asks(call, asked.seat.character)

    async def answer(player: Phone) -> float | None:
        character = player.seat.character

        def answered(phone: Phone) -> bool:
            is_over = player is party.players[-1]
            return not (phone.board.asks(call, character) or (is_over and phone.board.part("call", call)))

        await pause()
        return await party.move(player.post(table.url("answer", call, character)), mark, answered)

    await pause()
    times = [await party.move(gm.post(path, **form), None, prompted)]
    return times + [await answer(player) for player in party.players]


async def no_pause() -> None:
    await asyncio.sleep(0)


async def _open(phone: Phone, path: str) -> dict[str, object]:
    return dict(filled_in((await phone.get(path, **{"HX-Request": "true"})).body.decode()))
