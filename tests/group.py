"""The standing cast of the view tests: a GM, two players, an NPC and an outsider."""

from django.conf import settings
from django.contrib.auth import BACKEND_SESSION_KEY, HASH_SESSION_KEY, SESSION_KEY
from django.http import HttpRequest
from django.test import Client
from django.urls import reverse

from campaigns.backend import BACKEND
from campaigns.models import Attribute, Campaign, Character, Member, Skill, User, Weapon, new_id
from campaigns.skills.catalog import catalog_changed
from config.sessions import SessionStore, stamp


def session_cookie(user):
    """Sign a user in with two queries, where the test client's `force_login` makes over ten."""
    request = HttpRequest()
    request.session = session = SessionStore()
    session[SESSION_KEY], session[HASH_SESSION_KEY] = str(user.pk), user.get_session_auth_hash()
    session[BACKEND_SESSION_KEY] = BACKEND
    stamp(request)
    session.create()
    return {settings.SESSION_COOKIE_NAME: session.session_key}


class Person:
    """A signed-in browser. `get` and `post` take a URL's name and its arguments after the campaign."""

    def __init__(self, campaign, name, *, seated=True, is_gm=False):
        self.campaign = campaign
        self.user = User.objects.create(username=new_id(), can_host=is_gm)
        self.member = None
        if seated:
            self.member = Member.objects.create(campaign=campaign, user=self.user, name=name, is_gm=is_gm)
        self.client = Client()
        self.client.cookies.load(session_cookie(self.user))

    def url(self, name, *args):
        return reverse(name, args=[self.campaign.pk, *(getattr(arg, "pk", arg) for arg in args)])

    def get(self, name, /, *args, **query):
        return self.client.get(self.url(name, *args), query)

    def post(self, name, /, *args, **data):
        return self.client.post(self.url(name, *args), data)


class Group:
    """Skill totals in 2d8: Mira has Climb +3, Spot +2, Pick Locks +7; Tam has Spot +8, Pick Locks +3."""

    def __init__(self, ruleset):
        self.campaign = campaign = Campaign.objects.create(name="The Sunken Road", ruleset=ruleset)
        self.attributes = {
            name: Attribute.objects.create(
                campaign=campaign, name=name, role="" if name == "Agility" else name.lower(), position=i
            )
            for i, name in enumerate(["Strength", "Agility", "Dexterity", "Intelligence"])
        }
        self.skills = {}
        self.add_skill("Climb", "Agility", "Strength")
        self.add_skill("Sneak", "Agility")
        self.add_skill("Spot", "Intelligence", planning_helps=False)
        self.add_skill("Pick Locks", "Dexterity", "Intelligence", needs_training=True, planning_helps=False)
        self.add_skill("Brawling", "Strength", use="brawling")
        self.add_skill("Sword", "Dexterity", needs_training=True, group="Blades", use="attack")
        self.add_skill("Dagger", "Dexterity", needs_training=True, group="Blades", use="attack")

        self.gm = Person(campaign, "Gwen", is_gm=True)
        self.ana = Person(campaign, "Ana")
        self.ben = Person(campaign, "Ben")
        self.outsider = Person(campaign, "Odo", seated=False)

        mira = {"Climb": 2, "Spot": 1, "Pick Locks": 4, "Sneak": 1, "Sword": 2}
        self.mira = self.add_character("Mira", [-1, 2, 3, 1], mira, player=self.ana.member, hero_points=2)
        tam = {"Spot": 5, "Pick Locks": 1}
        self.tam = self.add_character("Tam", [2, -2, 1, 3], tam, player=self.ben.member, hero_points=1)
        self.guard = self.add_character("Guard", [1, 0, 0, 0], {"Spot": 2, "Sword": 3}, is_npc=True)

    def add_skill(self, name, primary, secondary=None, **fields):
        self.skills[name] = Skill.objects.create(
            campaign=self.campaign,
            name=name,
            primary=self.attributes[primary],
            secondary=self.attributes.get(secondary),
            **fields,
        )
        catalog_changed(self.campaign)
        return self.skills[name]

    def add_spell(self, character, name, formula="1d6", effect="save", **fields):
        """Unless the fields say otherwise, a save against the spell is on Agility against 10."""
        save = {"save_attribute": self.attributes["Agility"], "save_target": 10} if effect == "save" else {}
        return Weapon.objects.create(
            character=character, name=name, kind="spell", formula=formula, effect=effect, **save | fields
        )

    def add_character(self, name, scores, levels, **fields):
        return Character.objects.create(
            campaign=self.campaign,
            name=name,
            scores={row.pk: score for row, score in zip(self.attributes.values(), scores, strict=True)},
            levels={self.skills[skill].pk: level for skill, level in levels.items()},
            **fields,
        )
