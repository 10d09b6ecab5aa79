"""What differs at a d20 table whose house rules have advantage and criticals."""

from tests.real_server import Server

from ..ledger import Ledger
from ..phones import Party, disconnect
from ..seed.tables import seat_d20_table
from .stopwatch import Stopwatch


async def measure(server: Server, repeats: int) -> dict[str, float]:
    watch = Stopwatch(Party(server.port, server.call(seat_d20_table), Ledger()))
    for _ in range(repeats):
        await _play(watch)
    disconnect([watch.party])
    return {f"{name}, d20": ms for name, ms in watch.medians().items()}


async def _play(watch: Stopwatch) -> None:
    gm, player, url = watch.gm, watch.player, watch.table.url
    character, skill, npc = player.seat.character, watch.ids["skill_id"], gm.seat.character
    await watch.submit("house_rules")
    await watch.get(player, url("rules"))
    await watch.get(gm, f"{url('odds')}?subject={skill}&switch=advantage")
    preview = f"{url('roll', character, skill)}?preview=odds&target=15&advantage=on"
    await watch.get(player, preview, "odds preview")
    await watch.post(player, "roll", character, skill, target=15, advantage="on")
    await watch.post(gm, "start_fight", **{f"count-{npc}": 1})
    await watch.post(player, "declare", character)
    await watch.post(player, "attack", character, foe=npc, advantage="on")
    await watch.post(gm, "end_fight", round=await watch.open_round())
    await watch.get(player, url("statistics"))
