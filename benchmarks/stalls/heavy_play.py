"""The heaviest things that a GM can do at the table, and the import of a long campaign."""

import asyncio
import re

from django.urls import reverse

from campaigns.models import Campaign, Character, Member
from campaigns.models.counters import Counter, store_counters
from campaigns.skills.catalog import catalog_changed
from campaigns.support.limits import MAX_CHARACTERS
from rolls.calls.kinds.obstacle import MAX_ROLLS
from rolls.calls.services import MAX_CAST, MAX_CAST_AT_ONCE
from rolls.challenges.state import MAX_SKILLS
from rolls.fights.places import MAX_FIGHTERS
from rolls.fights.services import bring_in
from rolls.models import Entry, Kind
from rolls.play.batches import MOST_AT_ONCE
from rolls.play.setups import FightSetup, Foe
from rolls.play.taps import Tap
from rolls.play.visit import Visit
from rolls.rules.modifiers import MOST_ON_CHECK, MOST_SIDES_ON_CHECK
from tests.real_server import Server

from ..cast import Table
from ..phones import Party, Unexpected, new_key
from ..seed.effects import equip, scar
from ..seed.tables import open_skills
from ..seed.years import campaign_with
from .heavy_prep import Jobs

AT_ONCE = 8
TRIERS = 20
PARTY = 100
EXTRA_DICE = f"+{MOST_ON_CHECK}d{MOST_SIDES_ON_CHECK}"


class HeavyPlay:
    """The GM of the campaign at its limits, whose pages are open."""

    def __init__(self, server: Server, party: Party, npcs: list[str], skills: list[str]) -> None:
        self.gm, self.url, self.ids = party.gm, party.table.url, party.table.ids
        self.server, self.npcs, self.skills = server, npcs, skills
        self.last_round = ""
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
            f"a spell on {MOST_AT_ONCE} of them, and its void": self.spell,
            f"a condition for all {MAX_FIGHTERS}": self.condition,
            "the end of that fight": self.end_of_fight,
            "reopening it, and ending it again": self.reopen_fight,
            f"a long rest for {PARTY} hurt characters, taken back": self.rest,
            f"{AT_ONCE} checks with {EXTRA_DICE} at once, and their odds": self.extra_dice,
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

    async def newest_entry(self, kind: str) -> str:
        return await asyncio.to_thread(self.server.call, newest_entry, self.gm.table.id, kind)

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

    async def spell(self) -> None:
        caster, *others = self.ids["fighters"].split(",")
        await self.gm.post(self.url("cast", caster, self.ids["save_spell"]), victims=others[:MOST_AT_ONCE])
        await self.gm.post(self.url("void", await self.newest_entry(Kind.DAMAGE)))

    async def condition(self) -> None:
        fighters = self.ids["fighters"].split(",")
        blessing = {"words": "Blessed", "lasts": 10, "usual_modifier": "+1d4", "applies_to": "attacks"}
        await self.gm.post(self.url("add_condition", fighters[0]), characters=fighters, **blessing)

    async def end_of_fight(self) -> None:
        [round_id, *_] = re.findall(rb'"round": "(\w+)"', self.gm.board.part("round", ""))
        self.last_round = round_id.decode()
        await self.gm.post(self.url("end_fight"), round=self.last_round)

    async def reopen_fight(self) -> None:
        for view in ("reopen_fight", "end_fight"):
            await self.gm.post(self.url(view), round=self.last_round)

    async def rest(self) -> None:
        await asyncio.to_thread(self.server.call, hurt_a_crowd, self.gm.table.id)
        await self.gm.post(self.url("rest"))
        await self.gm.post(self.url("take_back_health", await self.newest_entry(Kind.HEALTH)))
        await asyncio.to_thread(self.server.call, dismiss_the_crowd, self.gm.table.id)

    async def extra_dice(self) -> None:
        path, terms = self.url("roll", self.npcs[0], self.skills[0]), {"difficulty": 11, "flat": EXTRA_DICE}
        await asyncio.gather(*(self.gm.fetch(path, preview="odds", **terms) for _ in range(AT_ONCE)))
        await asyncio.gather(*(self.gm.post(path, **terms) for _ in range(AT_ONCE)))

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


def newest_entry(campaign_id: str, kind: str) -> str:
    return Entry.objects.filter(campaign=campaign_id, kind=kind, outcome="").latest("number").pk


def hurt_a_crowd(campaign_id: str) -> None:
    """Fill the party up with NPCs, and leave everyone in it with health and a counter to get back."""
    cast = Character.objects.filter(campaign=campaign_id, is_copy=False)
    crowd = cast.order_by("is_npc", "name").values_list("pk", flat=True)[:PARTY]
    spent = store_counters([Counter("Arrows", full=20, rest="short")])
    cast.filter(pk__in=list(crowd)).update(is_npc=False, health_lost=1, counters=spent)


def dismiss_the_crowd(campaign_id: str) -> None:
    Character.objects.filter(campaign=campaign_id, player=None).update(is_npc=True)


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
    fighters = list(campaign.characters.filter(is_copy=True))
    table.ids.update(equip(fighters[0]), fighters=",".join(each.pk for each in fighters))
    scar(Character.objects.get(pk=table.ids["character_id"]))
    luck = campaign.attributes.create(name="Luck")
    old_calls = campaign.calls.filter(pending=False)[:3000]
    campaign.calls.filter(pk__in=old_calls).update(skill=None, attribute=luck)
    catalog_changed(campaign)
    table.ids["attribute_id"] = luck.pk
    table.ids["round_id"] = campaign.rounds.get(open=True).pk
    table.ids["newest"] = campaign.entries.latest("number").pk
    return table, [each.pk for each in npcs], [each.pk for each in open_skills(campaign)[:MAX_SKILLS]]
