"""An evening's fight, of one round.

The GM gives some players a condition. One player casts a spell on the foes, and one heals. Everyone else
attacks, and rolls the damage of a hit.
"""

import re
from collections.abc import Collection

from .forms import filled_in
from .phones import Party, Phone
from .scenes import CARD, Pause, Times, opened

FOES = 3
SPELLS = ("Fire", "Cure")
# A condition with a duration and a modifier, and how many players get it.
BLESSING = {"words": "Blessed", "lasts": 3, "usual_modifier": "+1d4"}
BLESSED = 3
_ATTACK = re.compile(rb'name="arm" value="(\w+)".*?hx-post="([^"]+/attack/)" name="foe" value="(\w+)"')
_DAMAGE = re.compile(rb'hx-post="([^"]+/damage/[^"]+)"')
_SPELL = re.compile(rb'hx-get="([^"]+/cast/[^"]+)".*?<bdi>(\w+)</bdi>')
_CHOICE = re.compile(r'name="(?:victims|friend)"\s+value="(\w+)"')
_GIST = re.compile(rb'class="gist".*?</summary>')
_ROUND = re.compile(rb'"round": "(\w+)"')


async def fight(party: Party, pause: Pause, spells: Collection[str] = SPELLS) -> Times:
    gm, url = party.gm, party.table.url
    form = await opened(gm, url("start_fight"))
    form |= {f"count-{gm.seat.character}": FOES, "party": [each.seat.character for each in party.players]}
    await gm.fetch(url("start_fight"), preview="danger", **form)
    await pause()
    times = [await party.move(gm.post(url("start_fight"), **form), None, lambda phone: bool(_order(phone)))]
    times += [await _declare(party, player, pause) for player in party.players]
    times.append(await _bless(party, pause))
    while acting := next(filter(_has_turn, party.phones), None):
        known = [path.decode() for path, name in _SPELL.findall(_order(acting)) if name.decode() in spells]
        times.append(
            await (_cast(party, acting, known[0], pause) if known else _attack(party, acting, pause))
        )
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


async def _bless(party: Party, pause: Pause) -> float | None:
    """Have the GM tap a fighter, open their conditions, and give a new one to several players."""
    gm, url, blessed = party.gm, party.table.url, [each.seat.character for each in party.players[:BLESSED]]
    for view in ("fighter", "conditions"):
        await gm.fetch(url(view, blessed[0]))
    path, words = url("add_condition", blessed[0]), str(BLESSING["words"]).encode()
    form = await opened(gm, path) | BLESSING | {"characters": blessed}

    def drawn(phone: Phone) -> bool:
        """A player whose turn it is sees the turn in place of the order, and so only their own conditions."""
        sees_none = phone is not gm and _has_turn(phone) and phone.seat.character not in blessed
        return words in phone.newest_card and (sees_none or words in b"".join(phone.board.parts.values()))

    await pause()
    return await party.move(gm.post(path, **form), None, drawn)


async def _cast(party: Party, caster: Phone, path: str, pause: Pause) -> float | None:
    """Cast a spell on all the foes or heal a friend. The dialog lists those characters first."""
    dialog = (await caster.fetch(path)).body.decode()
    form, choices = filled_in(dialog), _CHOICE.findall(dialog)
    form |= {"victims": choices[:FOES]} if 'name="victims"' in dialog else {"friend": choices[:1]}
    await pause()
    before, cursors = _standings(party), {phone: phone.cursor for phone in party.phones}

    def drawn(phone: Phone) -> bool:
        return phone.cursor != cursors[phone] and _standing(phone) != before[phone]

    return await party.move(caster.post(path, **form), None, drawn)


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


def _has_turn(phone: Phone) -> bool:
    return bool(_ATTACK.search(_order(phone)))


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
