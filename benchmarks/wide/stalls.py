"""Another table's worst roll, while one campaign at its limits does the heaviest things that it may."""

import asyncio
import re
from collections.abc import Awaitable
from contextlib import closing

from campaigns.catalog import catalog_changed
from campaigns.limits import MAX_CHARACTERS
from campaigns.models import Campaign, Character, Member
from rolls.calls.kinds.obstacle import MAX_ROLLS
from rolls.calls.services import MAX_CAST, MAX_CAST_AT_ONCE
from rolls.challenges.state import MAX_SKILLS
from rolls.fights.places import MAX_FIGHTERS, Foes
from rolls.fights.services import bring_in
from rolls.play.batches import MOST_AT_ONCE
from rolls.play.taps import Tap
from rolls.play.visit import Visit
from tests.real_server import Server

from .. import load
from ..cast import Table
from ..ledger import Ledger
from ..phones import Party, Unexpected, connect, disconnect, new_key
from ..seed.tables import open_skills, seat_tables
from ..seed.years import campaign_with
from . import commands, importing
from .heavy_prep import HeavyPrep, Work

AT_ONCE = 8
TRIERS = 20


class Heavy:
    """The campaign's GM, with its pages open."""

    def __init__(self, party: Party, npcs: list[str], skills: list[str]) -> None:
        self.gm, self.url, self.ids = party.gm, party.table.url, party.table.ids
        self.npcs, self.skills = npcs, skills

    async def call(self, mode: str, size: int = MAX_CAST, **fields: object) -> str:
        key, who = new_key(), self.npcs[:size]
        path = self.url("new_call", mode)
        await self.gm.post(path, key=key, subject=self.skills[0], difficulty=11, who=who, **fields)
        return key

    async def tap_through(self, count: int, view: str, *args: str) -> None:
        for _ in range(0, count, MOST_AT_ONCE):
            await self.gm.post(self.url(view, *args))

    async def secret_call(self) -> None:
        call = await self.call("check", audience="secret")
        await self.tap_through(MAX_CAST - MOST_AT_ONCE, "roll_rest", call)
        await self.tap_through(MAX_CAST, "reveal_rolls", call)

    async def contest(self) -> None:
        await self.tap_through(MAX_CAST, "reveal_call", await self.call("contest"))

    async def split_task(self) -> None:
        await self.call("split", MAX_CAST_AT_ONCE // 10, things=10, audience="secret")

    async def calls_at_once(self) -> None:
        await asyncio.gather(*(self.call("check", MOST_AT_ONCE, audience="secret") for _ in range(AT_ONCE)))

    async def fight(self) -> None:
        await self.gm.post(self.url("next_round"), round=self.ids["round_id"])
        await self.tap_through(MAX_FIGHTERS - MOST_AT_ONCE, "declare_rest")

    async def end_of_fight(self) -> None:
        [round_id, *_] = re.findall(rb'"round": "(\w+)"', self.gm.board.part("round", ""))
        await self.gm.post(self.url("end_fight"), round=round_id.decode())

    async def odds(self) -> None:
        terms = {"difficulty": 11, "mode": "levels", "goal": 100, "max_failures": 20}
        crowd = {"skills": self.skills, "who": self.npcs[:29]}
        path = self.url("new_challenge")
        await asyncio.gather(*(self.gm.fetch(path, preview="odds", **terms, **crowd) for _ in range(AT_ONCE)))

    async def pages(self) -> None:
        views = ("table", "statistics", "history")
        await asyncio.gather(*(self.gm.get(self.url(view)) for view in views for _ in range(AT_ONCE)))

    async def obstacle(self) -> None:
        # No dice overcome it.
        call = await self.call("obstacle", TRIERS, target=99, auto_success="False")
        for number in range(MAX_ROLLS):
            await self.gm.post(self.url("answer", call, self.npcs[number % TRIERS]))

    async def invalid_form(self) -> None:
        path = self.url("new_call", "sneak")
        for _ in range(AT_ONCE):
            try:
                await self.gm.post(path, all_fields="on")
            except Unexpected as refusal:
                if refusal.status != 422:
                    raise

    async def delete_attribute(self) -> None:
        await self.gm.post(self.url("delete_attribute", self.ids["attribute_id"]))

    async def delete_character(self) -> None:
        await self.gm.post(self.url("delete_character", self.ids["character_id"]))

    async def delete_skill(self) -> None:
        await self.gm.post(self.url("delete_skill", self.skills[0]))


async def measure(server: Server, _: Table) -> dict[str, object]:
    """Measure beside a campaign of its own, since these moves would change what the other parts find."""
    ledger, (table, npcs, skills) = Ledger(), server.call(_campaign_at_its_limits)
    crowded, other = (Party(server.port, each, ledger) for each in (table, *server.call(seat_tables, 1, 6)))
    file = server.folder / "crowded.json.gz"
    server.run("export", table.id, "--output", file).check_returncode()
    await connect([crowded, other])
    await load.latencies(other, 10)
    heavy = Heavy(crowded, npcs, skills)
    work: Work = {
        "nothing": lambda: asyncio.sleep(2),
        f"a secret call for {MAX_CAST} NPCs, rolled and revealed": heavy.secret_call,
        f"a contest of {MAX_CAST} NPCs": heavy.contest,
        "a secret split task with 10 things to find": heavy.split_task,
        f"{AT_ONCE} secret calls for {MOST_AT_ONCE} NPCs at once": heavy.calls_at_once,
        f"{AT_ONCE} requests at once for a long challenge's odds": heavy.odds,
        f"{AT_ONCE} each of the table, statistics and history at once": heavy.pages,
        f"a new round, and one action for each of {MAX_FIGHTERS} NPCs": heavy.fight,
        "the end of that fight": heavy.end_of_fight,
        f"{MAX_ROLLS} rolls at an obstacle": heavy.obstacle,
        f"{AT_ONCE} invalid forms that list every character": heavy.invalid_form,
        "deleting an attribute of 3,000 calls": heavy.delete_attribute,
        "deleting a character of a long log": heavy.delete_character,
        "deleting a skill": heavy.delete_skill,
        "an upload of 100,000 rolls": lambda: importing.upload(crowded.gm, file.read_bytes()),
        "tableside import of them": lambda: asyncio.to_thread(commands.run, server, ["import", file]),
    }
    found = await _worst_rolls(other, work)
    # Only now, since a current scene changes every form and board above.
    with closing(HeavyPrep(server, crowded)) as prep:
        found |= await _worst_rolls(other, await prep.work())
    disconnect([crowded, other])
    return found


async def _worst_rolls(party: Party, work: Work) -> dict[str, object]:
    return {f"Beside {name}": await _worst_roll(party, start()) for name, start in work.items()}


async def _worst_roll(party: Party, work: Awaitable[object]) -> float:
    """Roll until the work is done. Return the most milliseconds that a roll took to reach every page."""
    job, waits = asyncio.ensure_future(work), []
    while not job.done():
        waits += await load.latencies(party, 1) or [float("inf")]
    job.result()
    return max(waits)


def _campaign_at_its_limits() -> tuple[Table, list[str], list[str]]:
    """Make a long campaign with a full cast, all surprised, in a full round. Give its NPCs and skills too."""
    table = campaign_with(100_000, MAX_CHARACTERS, 300)
    campaign, gm = Campaign.objects.get(pk=table.id), Member.objects.get(campaign=table.id, is_gm=True)
    npcs = list(Character.objects.filter(campaign=campaign, is_npc=True))
    for npc in npcs[-MAX_FIGHTERS // MOST_AT_ONCE :]:
        bring_in(Tap(Visit(gm), None), foes=Foes({npc: MOST_AT_ONCE}))
    campaign.characters.filter(is_npc=True).update(conditions=["surprised"])
    luck = campaign.attributes.create(name="Luck")
    old_calls = campaign.calls.filter(pending=False)[:3000]
    campaign.calls.filter(pk__in=old_calls).update(skill=None, attribute=luck)
    catalog_changed(campaign)
    table.ids["attribute_id"] = luck.pk
    table.ids["round_id"] = campaign.rounds.get(open=True).pk
    table.ids["newest"] = campaign.entries.latest("number").pk
    return table, [each.pk for each in npcs], [each.pk for each in open_skills(campaign)[:MAX_SKILLS]]
