"""Joining with a ready character, and fights with ready foes."""

from collections.abc import Sequence

from django.urls import reverse

from ..cast import Seat
from ..phones import Phone
from .stopwatch import Stopwatch


async def join_and_leave(watch: Stopwatch, strangers: Sequence[Seat]) -> None:
    invite, choose = reverse("join", args=[watch.ids["join_token"]]), watch.table.url("choose_character")
    for number, seat in enumerate(strangers):
        phone = Phone(watch.gm.port, watch.table, seat, watch.party.ledger)
        await watch.get(phone, invite, "a newcomer")
        await watch.time("POST", invite, phone.post(invite, name=f"Newcomer {number}"))
        await watch.get(phone, choose, "a newcomer")
        ready = await watch.first_match(rb'name="ready" value="([^"]+)"', choose)
        await watch.post(phone, "choose_character", ready=ready, name=f"Hero {number}", known_players=0)
        made = await watch.first_match(rb"/characters/(\w+)/give-back/", choose, phone)
        await watch.get(phone, watch.table.url("sheet", made), "a ready character")
        await watch.post(phone, "give_back_character", made, note="a ready character")
        await phone.post(watch.table.url("leave_campaign"))
        phone.hang_up()


async def fight_ready_foes(watch: Stopwatch) -> None:
    """Weigh and start a fight with a ready foe who is not yet an NPC."""
    gm, path = watch.gm, watch.table.url("start_fight")
    field = await watch.first_match(rb'name="(count-ready-[\w-]+)"', path)
    await watch.get(gm, f"{path}?preview=danger&{field}=3&count-{gm.seat.character}=2", "the danger word")
    await watch.post(gm, "start_fight", note="a ready foe", **{field: 3})
    await gm.post(watch.table.url("end_fight"), round=await watch.open_round())
