"""An evening's fight: one round, in which everyone attacks and rolls the damage of a hit."""

import re

from .phones import Party, Phone
from .scenes import CARD, Pause, Times, opened

FOES = 3
_ATTACK = re.compile(rb'name="arm" value="(\w+)".*?hx-post="([^"]+/attack/)" name="foe" value="(\w+)"')
_DAMAGE = re.compile(rb'hx-post="([^"]+/damage/[^"]+)"')
_GIST = re.compile(rb'class="gist".*?</summary>')
_ROUND = re.compile(rb'"round": "(\w+)"')


async def fight(party: Party, pause: Pause) -> Times:
    gm, url = party.gm, party.table.url
    form = await opened(gm, url("start_fight"))
    form |= {f"count-{gm.seat.character}": FOES, "party": [each.seat.character for each in party.players]}
    await pause()
    times = [await party.move(gm.post(url("start_fight"), **form), None, lambda phone: bool(_order(phone)))]
    times += [await _declare(party, player, pause) for player in party.players]
    while acting := next((each for each in party.phones if _ATTACK.search(_order(each))), None):
        times.append(await _attack(party, acting, pause))
        if _damage_path(acting):
            times.append(await _damage(party, acting, pause))
        if None in times:
            return times
    [round_id, *_] = _ROUND.findall(_order(gm))
    await pause()
    end = gm.post(url("end_fight"), round=round_id.decode())
    return [*times, await party.move(end, None, lambda phone: not _order(phone))]


async def _declare(party: Party, player: Phone, pause: Pause) -> float | None:
    await pause()
    before = _standings(party)
    tap = player.post(party.table.url("declare", player.seat.character), actions=1)
    return await party.move(tap, None, lambda phone: _standing(phone) != before[phone])


async def _attack(party: Party, attacker: Phone, pause: Pause) -> float | None:
    await pause()
    before, mark = _standings(party), party.ledger.new_mark()
    arm, path, foe = (each.decode() for each in _ATTACK.findall(_order(attacker))[0])

    def drawn(phone: Phone) -> bool:
        card = CARD.search(phone.newest_card)
        is_hit = card is not None and not card[2].endswith((b"failure", b"bodge"))
        return _standing(phone) != before[phone] and (
            phone is not attacker or is_hit == bool(_damage_path(phone))
        )

    return await party.move(attacker.post(path, arm=arm, foe=foe, reason=mark), mark, drawn)


async def _damage(party: Party, attacker: Phone, pause: Pause) -> float | None:
    await pause()
    before, cursors = _standings(party), {phone: phone.cursor for phone in party.phones}

    def drawn(phone: Phone) -> bool:
        """Only the GM's view of the order is sure to change, since it shows everyone's health."""
        has_card = phone.cursor != cursors[phone]
        return (
            has_card
            and not _damage_path(phone)
            and (phone is not party.gm or _standing(phone) != before[phone])
        )

    return await party.move(attacker.post(_damage_path(attacker)), None, drawn)


def _order(phone: Phone) -> bytes:
    return phone.board.part("round", "")


def _standings(party: Party) -> dict[Phone, bytes]:
    return {phone: _standing(phone) for phone in party.phones}


def _standing(phone: Phone) -> bytes:
    """Return a player's summary of who acts, which damage never changes, or the GM's whole order."""
    gist = _GIST.search(_order(phone))
    return gist[0] if gist else _order(phone)


def _damage_path(phone: Phone) -> str:
    offers = b"".join(phone.board.part("offer", name) for name in phone.board.names("offer"))
    found = _DAMAGE.search(offers)
    return found[1].decode() if found else ""
