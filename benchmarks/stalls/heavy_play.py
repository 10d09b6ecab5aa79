"""The heaviest things that a GM can do at the table, and the import of a long campaign."""

import asyncio
import re

from django.urls import reverse

from campaigns.models import Campaign, Character, Member
from campaigns.skills.catalog import catalog_changed
from campaigns.support.limits import MAX_CHARACTERS
from rolls.calls.kinds.obstacle import MAX_ROLLS
from rolls.calls.services import MAX_CAST, MAX_CAST_AT_ONCE
from rolls.challenges.state import MAX_SKILLS
from rolls.fights.places import MAX_FIGHTERS
from rolls.fights.services import bring_in
from rolls.play.batches import MOST_AT_ONCE
from rolls.play.setups import FightSetup, Foe
from rolls.play.taps import Tap
from rolls.play.visit import Visit
from tests.real_server import Server

from ..cast import Table
from ..phones import Party, Unexpected, new_key
from ..seed.tables import open_skills
from ..seed.years import campaign_with
from .heavy_prep import Jobs

AT_ONCE = 8
TRIERS = 20


class HeavyPlay:
    """The GM of the campaign at its limits, whose pages are open."""

    def __init__(self, server: Server, party: Party, npcs: list[str], skills: list[str]) -> None:
        self.gm, self.url, self.ids = party.gm, party.table.url, party.table.ids
        self.server, self.npcs, self.skills = server, npcs, skills
        self.export = server.folder / "crowded.json.gz"
        server.run("export", party.table.id, "--output", self.export).check_returncode()

    def jobs(self) -> Jobs:
        return {
            "nothing": lambda: asyncio.sleep(2),
            f"a secret call for {MAX_CAST} NPCs, rolled and revealed": self.secret_call,
            f"a contest of {MAX_CAST} NPCs": self.contest,
            "a secret split task with 10 things to find": self.split_task,
            f"{AT_ONCE} secret calls for {MOST_AT_ONCE} NPCs at once": self.calls_at_once,
            f"{AT_ONCE} requests at once for a long challenge's odds": self.odds,
            f"{AT_ONCE} each of the table, statistics and history at once": self.pages,
            f"a new round, and one action for each of {MAX_FIGHTERS} NPCs": self.fight,
            "the end of that fight": self.end_of_fight,
            f"{MAX_ROLLS} rolls at an obstacle": self.obstacle,
            f"{AT_ONCE} invalid forms that list every character": self.invalid_form,
            "deleting an attribute of 3,000 calls": self.delete_attribute,
            "deleting a character of a long log": self.delete_character,
            "deleting a skill": self.delete_skill,
            "an upload of 100,000 rolls": self.upload,
            "tableside import of them": self.import_by_command,
        }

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
        # No dice reach this target, so the obstacle stays open.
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

    async def upload(self) -> None:
        page = await self.gm.upload(reverse("import_campaign"), self.export.name, self.export.read_bytes())
        if b"Imported." not in page.body:
            raise SystemExit("The upload was not imported.")

    async def import_by_command(self) -> None:
        finished = await asyncio.to_thread(self.server.run, "import", self.export)
        finished.check_returncode()


def campaign_at_its_limits() -> tuple[Table, list[str], list[str]]:
    """Make a long campaign with a full cast in a full fight. Return its table, NPC ids and skill ids."""
    table = campaign_with(100_000, MAX_CHARACTERS, 300)
    campaign, gm = Campaign.objects.get(pk=table.id), Member.objects.get(campaign=table.id, is_gm=True)
    npcs = list(Character.objects.filter(campaign=campaign, is_npc=True))
    for npc in npcs[-MAX_FIGHTERS // MOST_AT_ONCE :]:
        bring_in(
            Tap(Visit(gm), None), setup=FightSetup(foes=(Foe(npc=npc.pk, count=MOST_AT_ONCE),), party=())
        )
    campaign.characters.filter(is_npc=True).update(conditions=["surprised"])
    luck = campaign.attributes.create(name="Luck")
    old_calls = campaign.calls.filter(pending=False)[:3000]
    campaign.calls.filter(pk__in=old_calls).update(skill=None, attribute=luck)
    catalog_changed(campaign)
    table.ids["attribute_id"] = luck.pk
    table.ids["round_id"] = campaign.rounds.get(open=True).pk
    table.ids["newest"] = campaign.entries.latest("number").pk
    return table, [each.pk for each in npcs], [each.pk for each in open_skills(campaign)[:MAX_SKILLS]]
