"""Asking for a seat, and the owner's settings for the whole server."""

from django.urls import reverse

from ..cast import Seat
from ..phones import Phone
from .stopwatch import Stopwatch


async def change_phones(watch: Stopwatch, old: Seat, new: Seat) -> None:
    """Have one stranger join, and another ask for that seat: in vain at first, and then with success."""
    gm, url, token = watch.gm, watch.table.url, watch.ids["join_token"]
    holder, asker = (Phone(gm.port, watch.table, seat, watch.party.ledger) for seat in (old, new))
    await holder.post(reverse("join", args=[token]), name="Wanderer")
    ask = reverse("ask_for_seat", args=[token])
    for answer in ("decline_seat_request", "allow_seat_request"):
        await watch.time("POST", ask, asker.post(ask, name="Wanderer"))
        await watch.get(asker, url("own_seat_request"), "while it waits")
        await watch.post(gm, answer, await watch.first_match(rb"/seat-requests/(\w+)/", url("table")))
    await watch.post(asker, "decline_primer")
    await asker.post(url("leave_campaign"))
    holder.hang_up()
    asker.hang_up()


async def run_the_server(watch: Stopwatch) -> None:
    """Invite a GM and cancel the invite, stop another GM's hosting, and pick the address in links."""
    gm, invite, pick = watch.gm, reverse("invite_host"), reverse("pick_address")
    await watch.time("POST", invite, gm.post(invite))
    for pattern in (rb'"(/gms/invite/\w+/cancel/)"', rb'"(/gms/\d+/stop/)"'):
        path = await watch.first_match(pattern, reverse("hosts"))
        await watch.time("POST", path, gm.post(path))
    await watch.time("POST", pick, gm.post(pick, host="", shared_path=watch.table.url("table")))
