"""What differs at a d20 table whose house rules have advantage and criticals, and pasting stat blocks."""

from tests.real_server import Server

from ..forms import accepting
from ..ledger import Ledger
from ..phones import Party, disconnect, new_key
from ..seed.prep import stat_blocks
from ..seed.tables import HEALTH, seat_d20_table
from .stopwatch import Stopwatch

# The stat blocks in a usual paste.
STAT_BLOCKS = 5


async def measure(server: Server, repeats: int, scale: int) -> Stopwatch:
    watch = Stopwatch(Party(server.port, server.call(seat_d20_table), Ledger()))
    for _ in range(repeats):
        await _play(watch)
        await _take_the_lead(watch)
    await _paste(watch, STAT_BLOCKS * scale)
    disconnect([watch.party])
    return watch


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
    side = await watch.first_match(rb'"(before|after)"', url("fighter", character))
    await watch.post(gm, "move_fighter", character, round=await watch.open_round(), **{side: npc})
    await watch.post(gm, "change_health", character, amount=HEALTH, note="to dying")
    await watch.post(player, "death_save", character, saves_seen=0)
    await watch.post(gm, "change_health", character, fully="on")
    await watch.post(gm, "end_fight", round=await watch.open_round())
    await watch.get(player, url("statistics"))


async def _take_the_lead(watch: Stopwatch) -> None:
    gm, url, call = watch.gm, watch.table.url, new_key()
    expert, other = watch.party.players[:2]
    terms = {"subject": watch.ids["skill_id"], "who": other.seat.character, "target": 15}
    await gm.post(url("new_call", "check"), key=call, **terms)
    await watch.post(expert, "help", call, expert.seat.character)
    await watch.post(expert, "lead", call)
    await gm.post(url("cancel_call", call))


async def _paste(watch: Stopwatch, count: int) -> None:
    gm, text = watch.gm, stat_blocks(count)
    await watch.get(gm, watch.table.url("paste_stat_blocks"))
    preview = await watch.post(gm, "import_table", note="a paste's preview", text=text)
    await watch.post(gm, "import_table", note="a paste saved", text=text, **accepting(preview.body))
