"""Play through the services, with dice that the test picks."""

from datetime import timedelta
from unittest.mock import patch

from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.models import Member, new_id
from rolls.challenges import moves
from rolls.challenges.services import save_challenge
from rolls.challenges.state import challenge_state
from rolls.checks.services import roll_check
from rolls.free_rolls.services import roll_freely
from rolls.models import Challenge, Entry
from rolls.notes.services import write_note
from rolls.play.setups import AllowedSkill, ChallengeSetup, Target
from rolls.play.taps import Tap
from rolls.play.terms import Choices, Terms
from rolls.play.visit import Visit
from rolls.rules.dice import RandomDice
from rolls.sessions.services import end_session, start_session
from tests.pages import soup


def visit_of(person):
    return Visit(Member.objects.get(pk=person.member.pk))


def play(person, service, dice=(), *, by_hand=False, **arguments):
    """Returns the first entry that the service made."""
    tap = Tap(visit_of(person), new_id(), dice if by_hand else None)
    with patch.object(RandomDice, "roll", side_effect=lambda sides: tuple(dice[: len(sides)])):
        service(tap, **arguments)
    return Entry.objects.filter(key=tap.key).first()


def check(group, person, character, skill, dice, target=9, *, hero=False, by_hand=False, **terms):
    terms = Terms(group.skills[skill], target, **terms)
    choices = Choices(hero=hero)
    return play(person, roll_check, dice, by_hand=by_hand, character=character, terms=terms, choices=choices)


def note(person, text, audience="everyone"):
    return play(person, write_note, text=text, audience=audience)


def free(person, formula, dice, **options):
    arguments = {"character": None, "reason": "", "audience": "everyone"} | options
    return play(person, roll_freely, dice, formula=formula, **arguments)


def challenge(group, name="Cross the gorge", **settings):
    skills = tuple(AllowedSkill(skill=group.skills[skill].pk) for skill in ("Climb", "Spot"))
    setup = ChallengeSetup(name=name, skills=skills, target=Target(number=10), **{"goal": 2} | settings)
    save_challenge(visit=visit_of(group.gm), setup=setup, challenge_id=(pk := new_id()))
    return Challenge.objects.get(pk=pk)


def attempt(group, made, dice, skill="Climb"):
    arguments = {"state": challenge_state(made.pk), "skill_id": group.skills[skill].pk, "choices": Choices()}
    return play(group.ana, moves.attempt, dice, character=group.mira, **arguments)


def next_session(group, name=""):
    if last := group.campaign.play_sessions.first():
        end_session(by=group.gm.member, session=last, name=last.name)
    start_session(by=group.gm.member, name=name)
    return group.campaign.play_sessions.first()


def repeat(entry, times):
    """Append copies of the newest entry."""
    fields = Entry.objects.values().get(pk=entry.pk) | {"key": None}
    return Entry.objects.bulk_create(
        Entry(
            **fields
            | {
                "id": new_id(),
                "number": entry.number + n,
                "created": entry.created + timedelta(microseconds=n),
            }
        )
        for n in range(1, times + 1)
    )


def shown(response, within="main"):
    """The ids of the cards on a page."""
    return [card["id"][1:] for card in soup(response).select(f"{within} .entry")]


def ids(*entries):
    return [entry.pk for entry in entries]


def body(response):
    return b"".join(response.streaming_content).decode("utf-8-sig")


def queries(get):
    get()
    with CaptureQueriesContext(connection) as captured:
        assert get().status_code == 200
    return len(captured)
