import random

from django.conf import settings
from django.db import transaction
from django.http import HttpRequest
from django.middleware.csrf import get_token

from campaigns.manage.services import create_campaign
from campaigns.models import Campaign, Character, Member, Skill, User, Weapon, new_id
from campaigns.skills.catalog import catalog_changed, catalog_of
from tests.group import session_cookie

from ..cast import Seat, Table

TRAINED_SKILLS = 8
EXPERT_LEVEL = 10
# So that nobody falls, however many evenings they play.
HEALTH = 999
NAMES = ("Mira", "Björn", "Old Tam", "Sefa", "Quill", "Hadrian", "Wren")


@transaction.atomic
def seat_tables(count: int, seats: int, characters: int = 0, skills: int = 0) -> list[Table]:
    """Seat tables for an evening: the first player has a spell that forces a save, and the last one heals."""
    tables = [seat_table(seats, characters=characters, skills=skills) for _ in range(count)]
    for table in tables:
        teach_fire(Character.objects.get(pk=table.seats[1].character))
        teach_cure(Character.objects.get(pk=table.seats[-1].character))
    return tables


@transaction.atomic
def seat_d20_table() -> Table:
    """Seat a d20 table whose first player is the best at the skill `ids["skill_id"]`."""
    table = seat_table(6, ruleset="d20", preset="fifth-edition")
    expert = Character.objects.get(pk=table.ids["character_id"])
    expert.levels[table.ids["skill_id"]] = EXPERT_LEVEL
    expert.save()
    return table


def seat_table(
    seats: int, *, characters: int = 0, skills: int = 0, ruleset: str = "2d8", preset: str = ""
) -> Table:
    """Make a campaign with a GM and a character for each player. Add NPCs up to `characters`."""
    gm = create_campaign(
        user=_user(can_host=True), name="The Sunken Road", ruleset=ruleset, preset=preset, gm_name="Gwen"
    )
    campaign, luck = gm.campaign, random.Random(seats)
    _add_skills(campaign, skills, luck)
    names = [*NAMES, *(f"Player {number}" for number in range(len(NAMES) + 1, seats))][: seats - 1]
    players = [Member.objects.create(campaign=campaign, user=_user(), name=name) for name in names]
    party = [_character(campaign, luck, name=player.name, player=player) for player in players]
    npcs = [
        _character(campaign, luck, name=f"Guard {number + 1}", is_npc=True)
        for number in range(max(characters - len(party), 1))
    ]
    # A hit would offer damage, which belongs to the evening's fight.
    peaceful = [skill.pk for skill in open_skills(campaign) if skill.use != Skill.Use.ATTACK][:3]
    ids = {"skill_id": peaceful[0], "character_id": party[0].pk, "skills": ",".join(peaceful)}
    return Table(campaign.pk, [_seat(gm, npcs[0]), *map(_seat, players, party)], ids)


def open_skills(campaign: Campaign) -> list[Skill]:
    """Return the skills that anyone may roll."""
    return [skill for skill in catalog_of(campaign).active_skills if not skill.needs_training]


def teach_fire(caster: Character) -> Weapon:
    save = open_skills(caster.campaign)[0]
    return caster.weapons.create(
        name="Fire", kind=Weapon.Kind.SPELL, effect=Weapon.Effect.SAVE, save_skill=save
    )


def teach_cure(caster: Character) -> Weapon:
    return caster.weapons.create(name="Cure", kind=Weapon.Kind.SPELL, effect=Weapon.Effect.HEAL)


def _user(*, can_host: bool = False) -> User:
    return User.objects.create(username=new_id(), password="!", can_host=can_host)


def _add_skills(campaign: Campaign, total: int, luck: random.Random) -> None:
    catalog = catalog_of(campaign)
    attributes = list(catalog.attributes.values())
    Skill.objects.bulk_create(
        Skill(campaign=campaign, name=f"Craft {n}", primary=luck.choice(attributes), group=f"Trade {n % 30}")
        for n in range(total - len(catalog.skills))
    )
    catalog_changed(campaign)


def _character(campaign: Campaign, luck: random.Random, **fields: object) -> Character:
    catalog = catalog_of(campaign)
    attack = next(skill for skill in catalog.active_skills if skill.use == Skill.Use.ATTACK)
    trained = [attack, *luck.sample(catalog.active_skills, max(TRAINED_SKILLS, len(catalog.skills) // 10))]
    character = Character.objects.create(
        campaign=campaign,
        scores={pk: luck.randint(-1, 2) for pk in catalog.attributes},
        levels={skill.pk: luck.randint(1, 3) for skill in trained},
        hero_points=3,
        health=HEALTH,
        defence=11,
        **fields,
    )
    Weapon.objects.create(character=character, skill=attack, name=attack.name)
    return character


def _seat(member: Member, character: Character) -> Seat:
    """Sign a member in directly, since the sign-in page allows 30 people a minute."""
    request = HttpRequest()
    token = get_token(request)
    cookies = session_cookie(member.user) | {settings.CSRF_COOKIE_NAME: request.META["CSRF_COOKIE"]}
    armed = set(character.weapons.values_list("skill", flat=True))
    skills = [pk for pk in character.levels if pk not in armed]
    return Seat(cookies | {"zone": "Europe/Oslo"}, token, character.pk, skills)
