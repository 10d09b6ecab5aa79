"""Spells, applied rolls, conditions, counters and rests, in a fight. One victim has many old wounds."""

import re

from campaigns.models.counters import Counter

from ..phones import new_key
from .stopwatch import Stopwatch

FOES = 5


async def play(watch: Stopwatch) -> None:
    gm, npc = watch.gm, watch.gm.seat.character
    await watch.post(gm, "start_fight", **{f"count-{npc}": FOES})
    await watch.post(watch.player, "declare", watch.player.seat.character, actions=2)
    for moves in (_spells, _applying, _conditions, _counters):
        await moves(watch)
    await watch.post(gm, "end_fight", round=await watch.open_round())


async def _spells(watch: Stopwatch) -> None:
    gm, player, url, ids = watch.gm, watch.player, watch.table.url, watch.ids
    character = player.seat.character
    form = await watch.get(player, url("cast", character, ids["save_spell"]))
    victims = re.findall(r'name="victims"\s+value="(\w+)"', form.body.decode())[:FOES]
    await watch.post(
        player, "cast", character, ids["save_spell"], victims=[*victims, character], note="saves"
    )
    call = await watch.first_match(rb"/(\w+)/answer/%b/" % character.encode(), url("table"))
    await watch.post(player, "answer", call, character, note="a save")
    await watch.post(player, "cast", character, ids["healing_spell"], friend=character, note="healing")
    await watch.post(gm, "void", await watch.newest_entry(), note="healing")


async def _applying(watch: Stopwatch) -> None:
    gm, player, character = watch.gm, watch.player, watch.player.seat.character
    await watch.post(player, "free_roll", character, formula="1d2")
    roll = await watch.newest_entry()
    await watch.get(gm, watch.table.url("apply_roll", roll))
    await watch.post(gm, "apply_roll", roll, sort="damage", to=character)
    await watch.post(gm, "change_share", roll, character, share="half")


async def _conditions(watch: Stopwatch) -> None:
    gm, character = watch.gm, watch.player.seat.character
    party = [each.seat.character for each in watch.party.players]
    blessing = {"words": "Blessed", "lasts": 10, "usual_modifier": "+1d4", "applies_to": ["attacks", "saves"]}
    await watch.post(gm, "add_condition", character, characters=party, **blessing)
    await watch.post(gm, "clear_condition", character, name="Blessed")


async def _counters(watch: Stopwatch) -> None:
    gm, player, character, key = watch.gm, watch.player, watch.player.seat.character, watch.ids["counter_key"]
    await watch.get(player, watch.table.url("change_counter", character, key))
    await watch.post(player, "step_counter", character, key, take="on")
    await watch.post(gm, "rest", short="on", note="short")
    await watch.post(player, "change_counter", character, key, take="on", number=2)
    await watch.post(gm, "rest", note="long")
    await watch.get(player, watch.table.url("counter", character, key))
    name = new_key()
    await watch.post(player, "new_counter", character, name=name, number=1)
    await watch.post(player, "delete_counter", character, Counter(name).key)
