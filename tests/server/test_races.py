"""Twenty requests at once for something that only one may have."""

import threading
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import pytest

from campaigns.models import Character, Skill, new_id
from campaigns.skills.catalog import catalog_changed
from rolls.calls.loading import call_states
from rolls.models import Approach, Call, Challenge, Part
from tests.real_server import POSTGRESQL, Server
from tests.remote_group import seat_group
from tests.server.remote import log_of, reloaded


@pytest.fixture(scope="module")
def server(tmp_path_factory, migrated_server):
    server = Server(tmp_path_factory.mktemp("races"), template=migrated_server)
    try:
        yield server.start("--workers", "2" if POSTGRESQL else "1")
    finally:
        server.close()


@pytest.fixture
def group(server):
    return server.call(seat_group)


def race(tap):
    start = threading.Barrier(20)

    def run(turn):
        start.wait()
        return tap(turn)

    with ThreadPoolExecutor(20) as phones:
        answers = list(phones.map(run, range(20)))
    assert max(answer.status_code for answer in answers) < 500
    assert not any("locked" in answer.text for answer in answers)
    return sum(answer.is_success for answer in answers)


def rolls(server, group):
    return [entry for entry in server.call(log_of, group.campaign) if entry.is_roll]


def call_on(character, skill):
    call = Call.objects.create(campaign_id=character.campaign_id, skill=skill, target=10)
    Part.objects.create(call=call, character=character)
    return call


def challenge_with_one_attempt_left(campaign, skill):
    challenge = Challenge.objects.create(
        campaign=campaign, name="Chase", goal=1, max_failures=1, state="pending"
    )
    Approach.objects.create(challenge=challenge, skill=skill, target=10)
    return challenge


def test_one_form_sent_twenty_times_is_one_roll(server, group, remote):
    ana, key = remote(server, group.ana), new_id()
    assert race(lambda _: ana.roll(group.mira, group.skills["Climb"], key=key, hero=True)) == 20
    (roll,) = rolls(server, group)
    assert server.call(reloaded, group.mira).hero_points == 2 - roll.hero_spent


def test_one_hero_point_is_spent_once(server, group, remote):
    ben = remote(server, group.ben)
    winners = race(lambda _: ben.roll(group.tam, group.skills["Spot"], hero=True))
    # A bodge keeps the point for the next request.
    *bodges, last = rolls(server, group)
    assert [(roll.outcome, roll.hero_spent) for roll in bodges] == [("bodge", False)] * (winners - 1)
    assert last.hero_spent
    assert server.call(reloaded, group.tam).hero_points == 0


def test_one_call_is_answered_once(server, group, remote):
    call = server.call(call_on, group.mira, group.skills["Climb"])
    phones = [remote(server, group.ana), remote(server, group.gm)]
    assert race(lambda turn: phones[turn % 2].answer(call, group.mira)) == 1
    assert len(rolls(server, group)) == 1


def test_a_challenges_last_attempt_is_made_once(server, group, remote):
    spot = group.skills["Spot"]
    challenge = server.call(challenge_with_one_attempt_left, group.campaign, spot)
    seats = [(remote(server, group.ana), group.mira), (remote(server, group.ben), group.tam)]
    assert race(lambda turn: seats[turn % 2][0].attempt(challenge, seats[turn % 2][1], spot)) == 1
    assert len(rolls(server, group)) == 1
    assert server.call(reloaded, challenge).state in ("won", "lost")


def challenge_in_turns(campaign, *skills):
    challenge = Challenge.objects.create(
        campaign=campaign, name="Chase", goal=100, turns=True, no_repeat=True, state="pending"
    )
    Approach.objects.bulk_create(Approach(challenge=challenge, skill=skill, target=10) for skill in skills)
    return challenge


def test_simultaneous_moves_give_one_legal_order(server, group, remote):
    skills = [group.skills["Spot"], group.skills["Climb"], group.skills["Sneak"]]
    challenge = server.call(challenge_in_turns, group.campaign, *skills)
    seats = [(remote(server, group.ana), group.mira), (remote(server, group.ben), group.tam)]

    def move(turn):
        phone, character = seats[turn % 2]
        if turn % 5 == 4:
            return phone.post("pass_turn", challenge, character)
        return phone.attempt(challenge, character, skills[turn % 3])

    accepted = sum(race(move) for _ in range(3))
    made = [entry for entry in server.call(log_of, group.campaign) if entry.challenge_id]
    assert len(made) == accepted >= 3
    assert all(
        first.character_id != second.character_id
        for first, second in zip(made[::2], made[1::2], strict=False)
    )
    tried = [entry.skill_id for entry in made if entry.is_roll]
    assert all(before != after for before, after in pairwise(tried))


def newcomers(campaign, attribute):
    skill = Skill.objects.create(campaign=campaign, name=new_id(), primary=attribute)
    catalog_changed(campaign)
    return Character.objects.create(campaign=campaign, name=new_id()), skill


def calls_that_wait_for_nobody(campaign):
    return [state.call.pk for state in call_states(campaign.calls.filter(pending=True)) if not state.waiting]


@pytest.mark.parametrize("fate", ["delete_skill", "delete_character", "retire_character"])
def test_a_move_meets_a_deletion_before_or_after_but_never_halfway(server, group, remote, fate):
    gm = remote(server, group.gm)

    def move(turn):
        if turn == 10:
            return gm.post(fate, skill if fate == "delete_skill" else character)
        return [
            lambda: gm.roll(character, skill),
            lambda: gm.post("new_call", "check", subject=skill.pk, who=character.pk),
            lambda: gm.post("hero_points", character),
            lambda: gm.http.get(group.gm.url("table")),
        ][turn % 4]()

    for _ in range(5):
        character, skill = server.call(newcomers, group.campaign, group.attributes["Agility"])
        race(move)
        assert server.call(calls_that_wait_for_nobody, group.campaign) == []
