"""A campaign with one of everything, and the address of every URL pattern in it."""

from dataclasses import dataclass

from django.urls import URLResolver, get_resolver, reverse

from campaigns.models import Link, User, Weapon
from campaigns.models.people import new_token
from campaigns.seats.request_services import ask
from campaigns.support import links
from tests.counters.sheets import GOLD, give
from tests.group import Group, Person
from tests.moves import call, challenge, play, roll
from tests.pictures.making import give_picture
from tests.prep.making import prepare_call, scene


@dataclass(frozen=True)
class Route:
    name: str
    parameters: tuple[str, ...]


def routes(patterns=None, outer=()):
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        parameters = (*outer, *pattern.pattern.regex.groupindex)
        if isinstance(pattern, URLResolver):
            yield from routes(pattern.url_patterns, parameters)
        else:
            yield Route(pattern.name or str(pattern.pattern), parameters)


class World(Group):
    """Whatever belongs to a character is Mira's, and so Ana's."""

    def __init__(self, ruleset="2d8"):
        super().__init__(ruleset)
        self.campaign.screen_token, self.campaign.real_dice = new_token(), True
        self.campaign.save()
        self.removed = Person(self.campaign, "Rolf")
        self.gm.post("remove_member", self.removed.member)
        self.campaign.refresh_from_db()
        self.weapon = Weapon.objects.create(character=self.mira, name="Blade", skill=self.skills["Sword"])
        self.spell = self.add_spell(self.mira, "Fire")
        self.call = call(self, "Spot", self.mira, target=11)
        self.challenge = challenge(self, "Sword", "Climb", difficulty="", target=11)
        play(self.ana, "help_challenge", self.challenge, self.mira)
        self.helping = self.campaign.entries.get(kind="move")
        play(self.ana, "note", text="Dusk")
        play(self.ana, "change_health", self.mira, amount=1)
        self.wound = self.campaign.entries.get(kind="health")
        play(self.ana, "free_roll", self.mira, formula="1d2")
        self.applied = self.campaign.entries.get(kind="free")
        play(self.ana, "apply_roll", self.applied, sort="damage", to=self.mira.pk)
        play(self.gm, "grant", levels=1, who=self.mira.pk)
        self.grant = self.campaign.entries.get(kind="growth")
        found = call(
            self, "Spot", self.mira, target=11, audience="private", win_text="A key", lose_text="A key"
        )
        play(self.ana, "answer", found, self.mira)
        if ruleset == "2d8":
            play(self.ana, "decline_hero", self.campaign.entries.get(call=found, kind="check"))
        roll(self, self.ana, self.mira, "Sword")
        self.entry = self.campaign.entries.latest("number")
        self.scene = scene(self, text="Dawn")
        give_picture(self, self.scene)
        play(self.gm, "read_aloud", self.scene)
        self.cue = prepare_call(self, self.scene, "Spot")
        self.link = links.issue(Link.Kind.HOST).split("/")[-2]
        ask(campaign=self.campaign, user=User(username=new_token()), name="Ben")
        give(self.mira, GOLD)
        self.page = self.campaign.journal_pages.create(title="Clues", text="A wet boot", written_by="Ana")
        self.page.clippings.create(entry=self.applied)
        self.ids = {
            "page_id": self.page.pk,
            "version_id": self.page.versions.create(title="Clues", text="A boot", written_by="Ben").pk,
            "campaign_id": self.campaign.pk,
            "member_id": self.ben.member.pk,
            "request_id": self.campaign.seat_requests.get().pk,
            "character_id": self.mira.pk,
            "weapon_id": self.weapon.pk,
            "skill_id": self.skills["Sword"].pk,
            "subject_id": self.skills["Sword"].pk,
            "attribute_id": self.attributes["Agility"].pk,
            "call_id": self.call.pk,
            "challenge_id": self.challenge.pk,
            "scene_id": self.scene.pk,
            "picture_id": self.scene.picture_id,
            "cue_id": self.cue.pk,
            "entry_id": self.entry.pk,
            "clue_id": self.campaign.entries.get(kind="clue").pk,
            "note_id": self.campaign.entries.get(kind="note").pk,
            "session_id": self.entry.session_id,
        }

    def url(self, route, **instead):
        tokens = dict.fromkeys(["join", "ask_for_seat"], self.campaign.invite_token) | {"link": self.link}
        values = self.ids | {"mode": "check", "name": "aiming", "kind": "skills", "form": "csv"}
        values |= {"listing": "rollers", "what": "check", "key": GOLD.key}
        if route.name == "answer":
            values["subject_id"] = self.call.skill_id
        if route.name == "take_back":
            values["entry_id"] = self.helping.pk
        if route.name in ("take_back_health", "put_back_health"):
            values["entry_id"] = self.wound.pk
        if route.name in ("apply_roll", "change_share"):
            values["entry_id"] = self.applied.pk
        if route.name == "take_back_growth":
            values["entry_id"] = self.grant.pk
        if route.name == "cast":
            values["weapon_id"] = self.spell.pk
        values["token"] = tokens.get(route.name, self.campaign.screen_token)
        if "campaign_id" not in route.parameters:
            values["link_id"] = Link.objects.filter(kind=Link.Kind.HOST).first().pk
            values["user_id"] = User.objects.filter(can_host=True, is_owner=False).first().pk
        return reverse(route.name, kwargs={name: (values | instead)[name] for name in route.parameters})
