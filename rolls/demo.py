"""A ready campaign for each ruleset, with a party, an evening already played and an adventure to come."""

from itertools import cycle

from django.db import transaction

from campaigns.manage.services import create_campaign
from campaigns.models import Character, Member, Skill, User, Weapon, new_id
from campaigns.starters import starters
from campaigns.support.links import sign_in_path
from rolls.calls.services import make_call
from rolls.challenges.moves import attempt
from rolls.challenges.services import save_challenge
from rolls.challenges.state import challenge_state
from rolls.checks.services import roll_check
from rolls.fights.initiative import declare_actions
from rolls.fights.services import bring_in, end_fight
from rolls.models import Audience
from rolls.notes.services import write_note
from rolls.play.setups import AllowedSkill, CallSetup, ChallengeSetup, FightSetup, Target
from rolls.play.taps import Tap
from rolls.play.terms import Choices, Terms
from rolls.play.visit import Visit
from rolls.prep.sample import write_adventure

PEOPLE = ("Demo GM", "Demo player 1", "Demo player 2")
TITLES = ("The Sunken Road", "Ashes of Varn")
# Name, attribute scores in the starter's order, and skill levels. Each ruleset takes the skills that it has.
# Everyone is trained in each skill that the demo asks for, since the untrained often have no chance.
PARTY = (
    (
        "Mira",
        (-1, 2, 3, 1, 0),
        {"Sneak": 3, "Pick Locks": 4, "Climb": 2, "Spot": 1, "Perception": 2, "Dagger": 2, "Swim": 1},
    ),
    (
        "Björn",
        (3, 0, 0, -1, 0),
        {"Climb": 3, "Axe": 4, "Brawling": 2, "Intimidate": 2, "Swim": 1, "Spot": 1, "Sneak": 1},
    ),
    (
        "Old Tam",
        (0, -2, 1, 3, 2),
        {
            "Spot": 5,
            "Perception": 5,
            "Lore": 3,
            "Spear": 1,
            "Persuade": 2,
            "Swim": 1,
            "Climb": 1,
            "Sneak": 1,
            "Diplomacy": 2,
        },
    ),
)
GUARD = ("Gate guard", (1, 0, 0, 0, 0), {"Spot": 2, "Perception": 2, "Spear": 3})
ARMS = {"Dagger": "1d6+Dexterity", "Axe": "2d6", "Spear": "1d8"}
# Before Strength and Agility.
HEALTH, DEFENCE = 10, 11
MOMENTS = ("Up the harbour wall", "", "Before the lantern comes round", "", "Through the flooded cellar", "")


def create_demo() -> list[tuple[str, str]]:
    """Make the demo, and return a label and a single-use sign-in path for each person.

    A second call only makes new links.
    """
    with transaction.atomic():
        users = [_user(name) for name in PEOPLE]
        if not users[0].seats.exists():
            for ruleset, title in zip(starters(), cycle(TITLES)):
                gm = create_campaign(
                    user=users[0], name=f"{title} ({ruleset})", ruleset=ruleset, gm_name=PEOPLE[0]
                )
                _play(Visit(gm), _cast(Visit(gm), users[1:]))
                write_adventure(Visit(gm))
    return [(name, sign_in_path(user)) for name, user in zip(PEOPLE, users, strict=True)]


def _user(name: str) -> User:
    # The colon can't be typed into an account's name, so these are never someone's own.
    return User.objects.get_or_create(
        username=f"demo:{PEOPLE.index(name)}", defaults={"can_host": name == PEOPLE[0], "password": "!"}
    )[0]


def _cast(visit: Visit, users: list[User]) -> list[Character]:
    campaign, skills = visit.campaign, {skill.name: skill for skill in visit.catalog.active_skills}
    players = [
        Member.objects.create(campaign=campaign, user=u, name=n)
        for u, n in zip(users, PEOPLE[1:], strict=True)
    ]
    cast = []
    for (name, scores, levels), player in zip((*PARTY, GUARD), (*players, None, None), strict=True):
        character = Character.objects.create(
            campaign=campaign,
            player=player,
            name=name,
            is_npc=name == GUARD[0],
            scores=dict(zip(visit.catalog.attributes, scores, strict=False)),
            levels={skills[skill].pk: level for skill, level in levels.items() if skill in skills},
            hero_points=2 * visit.ruleset.hero_points,
            health=HEALTH + 2 * scores[0],
            defence=DEFENCE + scores[1],
        )
        for arm in ARMS.keys() & levels.keys() & skills.keys() if visit.ruleset.damage else ():
            Weapon.objects.create(character=character, skill=skills[arm], name=arm, formula=ARMS[arm])
        cast.append(character)
    return cast


def _play(visit: Visit, cast: list[Character]) -> None:
    party, gm = cast[:-1], Tap(visit, None)
    easy, fair = (each.target for each in visit.ruleset.difficulties[1:3])
    write_note(gm, text="The party reaches the drowned town at dusk.", audience=Audience.EVERYONE)
    if visit.ruleset.initiative:
        _fight(visit, party, fair)
    moments = zip(cycle(party), cycle(MOMENTS), cycle([easy, fair, fair, fair]), range(36), strict=False)
    for character, reason, target, count in moments:
        skills = _peaceful_skills(visit, character)
        terms = Terms(skills[count // len(party) % len(skills)], target, reason=reason)
        roll_check(_tap(visit, character), character=character, terms=terms, choices=Choices())

    by_name = {skill.name: skill for skill in visit.catalog.active_skills}
    make_call(gm, setup=CallSetup(subject=by_name["Spot"].pk, target=fair, audience="secret"))
    _chase(visit, party[1], by_name, easy)
    make_call(
        gm, setup=CallSetup(subject=by_name["Climb"].pk, target=fair, reason="The bell tower, in the rain")
    )


def _peaceful_skills(visit: Visit, character: Character) -> list[Skill]:
    """A hit outside the fight would leave its offer of damage on the player's first screen."""
    return [skill for skill in visit.trained_skills(character) if not skill.is_attack]


def _fight(visit: Visit, party: list[Character], target: int) -> None:
    bring_in(Tap(visit, None), setup=FightSetup(party=tuple(each.pk for each in party)))
    for character in party:
        declare_actions(_tap(visit, character), character=character, actions=1)
        for weapon in character.weapons.filter(skill__isnull=False):
            terms = Terms(visit.catalog.skills[weapon.skill_id or ""], target)
            roll_check(_tap(visit, character), character=character, terms=terms, choices=Choices())
    end_fight(visit=visit, after=visit.campaign.rounds.get().pk)


def _chase(visit: Visit, first: Character, skills: dict[str, Skill], target: int) -> None:
    allowed = [skills[name] for name in ("Climb", "Sneak", "Spot")]
    setup = ChallengeSetup(
        name="Escape over the rooftops",
        stakes="The ledger, and your good names.",
        win_text="You drop into a hay cart, and the whistles fade behind you.",
        lose_text="A lantern swings up. The watch has the ladder.",
        goal=5,
        max_failures=3,
        turns=True,
        no_repeat=True,
        skills=tuple(AllowedSkill(skill=skill.pk) for skill in allowed),
        target=Target(number=target),
    )
    save_challenge(visit=visit, setup=setup, challenge_id=(challenge_id := new_id()))
    state = challenge_state(challenge_id)
    attempt(_tap(visit, first), state=state, skill_id=allowed[0].pk, character=first, choices=Choices())


def _tap(visit: Visit, character: Character) -> Tap:
    """Make a tap as the character's player, or as the GM if it has none."""
    return Tap(Visit(character.player or visit.member), None)
