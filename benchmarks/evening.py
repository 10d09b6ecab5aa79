"""What a table does in an evening, request for request as its pages do."""

import asyncio

from .fighting import fight
from .phones import Party, Phone, new_key
from .scenes import CARD, Pause, Times, opened

DIFFICULTY = 11
# One attempt by each player can't reach this goal, so the dice never cut a challenge short.
GOAL = 6
# The fields that a challenge's form leaves out when it asks for the odds.
_WORDS = ("name", "description", "stakes", "win_text", "lose_text", "notes")


async def called_check(party: Party, pause: Pause) -> Times:
    """Have the GM call a check of the whole party, and the players answer one after another."""
    table, gm, call, mark = party.table, party.gm, new_key(), party.ledger.new_mark()
    path = table.url("new_call", "check")
    form = await opened(gm, path)
    form |= {"key": call, "subject": table.ids["skill_id"], "difficulty": DIFFICULTY}
    await gm.fetch(path, preview="chances", **form)
    form["reason"] = mark

    def prompted(phone: Phone) -> bool:
        # A GM's panel draws only the first rows of a crowd.
        asked = party.players if phone is gm else [phone]
        return any(phone.board.asks(call, each.seat.character) for each in asked)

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


async def own_rolls(party: Party, pause: Pause) -> Times:
    return [await own_roll(party, player, pause) for player in party.players]


async def own_roll(party: Party, player: Phone, pause: Pause) -> float | None:
    """Have a player tap a skill, pick a difficulty, give a reason and roll. The odds follow the choice."""
    mark, path = (
        party.ledger.new_mark(),
        party.table.url("roll", player.seat.character, _skill(party, player)),
    )
    form = await opened(player, path)
    form["difficulty"] = DIFFICULTY
    await player.fetch(path, preview="odds", **form)
    form["reason"] = mark

    def offered(phone: Phone) -> bool:
        """Tell whether the roller is offered a hero point for a failure, and for nothing else."""
        if phone is not player:
            return True
        card = CARD.search(phone.newest_card)
        return bool(card) and phone.board.names("offer") == [card[1].decode()] * card[2].endswith(b"failure")

    await pause()
    return await party.move(player.post(path, **form), mark, offered)


async def challenge(party: Party, pause: Pause) -> Times:
    """Have the GM start a challenge, each player make an attempt, and the GM close it."""
    key, mark = new_key(), party.ledger.new_mark()
    times = [await start_challenge(party, key, mark, pause)]
    times += [await attempt(party, player, key, mark, pause) for player in party.players]
    await party.gm.fetch(party.table.url("award", key))
    await pause()
    close = party.gm.post(party.table.url("close_challenge", key))
    return [*times, await party.move(close, mark, lambda phone: not phone.board.part("challenge", key))]


async def start_challenge(party: Party, key: str, mark: str, pause: Pause) -> float | None:
    gm, path, skills = party.gm, party.table.url("new_challenge"), party.table.ids["skills"].split(",")
    form = await opened(gm, path) | {"key": key}
    form["name"] = mark
    own_targets = {f"target_{skill}": "" for skill in skills}
    for choice in (
        {"skills": skills} | own_targets,
        {"difficulty": DIFFICULTY},
        {"goal": GOAL, "max_failures": ""},
    ):
        form |= choice
        await gm.fetch(path, preview="odds", **{name: form[name] for name in form if name not in _WORDS})
    await pause()
    return await party.move(
        gm.post(path, **form), mark, lambda phone: bool(phone.board.part("challenge", key))
    )


async def attempt(party: Party, player: Phone, key: str, mark: str, pause: Pause) -> float | None:
    await pause()
    before = {phone: phone.board.progress(key) for phone in party.phones}
    tap = player.post(party.table.url("attempt", key, player.seat.character, _skill(party, player)))
    return await party.move(tap, mark, lambda phone: phone.board.progress(key) != before[phone])


SCENES = (called_check, own_rolls, challenge, fight)


async def no_pause() -> None:
    await asyncio.sleep(0)


def _skill(party: Party, player: Phone) -> str:
    skills = party.table.ids["skills"].split(",")
    return skills[party.players.index(player) % len(skills)]
