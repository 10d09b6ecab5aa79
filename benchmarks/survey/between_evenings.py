"""Being away, a challenge's turn a day, clues and Last time."""

import re

from ..phones import new_key
from .stopwatch import Stopwatch

# No dice reach this target.
HOPELESS = {"target": 99, "auto_success": "False"}
TEXTS = {"win_text": "The lock was **oiled**.", "lose_text": "Something stirs."}


async def play(watch: Stopwatch) -> None:
    for moves in (_away, _daily_challenge, _clues):
        await moves(watch)
    await watch.post(watch.player, "close_last_time")


async def _away(watch: Stopwatch) -> None:
    character = watch.party.players[-1].seat.character
    await watch.post(watch.gm, "away", character)
    await watch.get(watch.gm, watch.table.url("table"), "with someone away")
    await watch.post(watch.gm, "away", character, here="on", note="back")


async def _daily_challenge(watch: Stopwatch) -> None:
    key, skill, note = new_key(), watch.ids["skill_id"], "a turn a day"
    terms = {"name": "The dig", "skills": skill, "difficulty": 11, "goal": 20, "order": "daily"}
    await watch.post(watch.gm, "new_challenge", key=key, note=note, **terms)
    for player in watch.party.players[:2]:
        await watch.post(player, "attempt", key, player.seat.character, skill, note=note)
    await watch.post(watch.gm, "close_challenge", key, note=note)


async def _clues(watch: Stopwatch) -> None:
    gm, player = watch.gm, watch.player
    await _hold_a_clue(watch)
    await watch.post(player, "decline_hero", await _in_page(watch, rb"/log/(\w+)/no-hero/"))
    await watch.post(gm, "show_held_clue", await _hold_a_clue(watch))
    await watch.post(player, "share_clue", await _in_page(watch, rb"/clues/(\w+)/share/"))
    await watch.post(player, "take_back_clue", await _in_page(watch, rb"/clues/(\w+)/take-back/"))


async def _hold_a_clue(watch: Stopwatch) -> str:
    """Have the player fail a private call, so that its text waits for a hero point. Return the text's id."""
    gm, url, character = watch.gm, watch.table.url, watch.player.seat.character
    await gm.post(url("hero_points", character))
    terms = {"subject": watch.ids["skill_id"], "who": character, "audience": "private"} | HOPELESS | TEXTS
    while True:
        key = new_key()
        await watch.post(gm, "new_call", "check", key=key, note="with clues", **terms)
        await watch.post(watch.player, "answer", key, character, note="with a clue")
        # A bodge takes no hero point, so its text doesn't wait.
        if held := re.search(rb"/clues/(\w+)/show/", (await gm.get(url("log"))).body):
            return held[1].decode()


async def _in_page(watch: Stopwatch, pattern: bytes) -> str:
    return await watch.first_match(pattern, watch.table.url("table"), watch.player)
