"""What opens a session, and what it takes in."""

import pytest

from rolls.log.entries import open_session_id
from rolls.models import PlaySession
from tests.history.evening import attempt, challenge, check, next_session, note
from tests.moves import call, end_fight, newest, next_round, play, start_fight, this_round
from tests.sessions.story import end, scene, sessions_of, wait


def roll(group, **terms):
    return check(group, group.gm, group.mira, "Climb", (4, 4), **terms)


@pytest.mark.parametrize("how", ["ended", "lapsed"])
def test_tidying_up_opens_no_session(group, how):
    won, closed, lost, given = (challenge(group, goal=1) for _ in range(4))
    winning = attempt(group, won, (6, 6))
    contest = call(group, "Climb", group.mira, group.tam, mode="contest")
    entered = play(group.gm, "roll_rest", contest)
    start_fight(group, {group.guard: 1})
    next_round(group)
    end(group) if how == "ended" else wait(days=1)

    play(group.gm, "take_back_round", round=this_round())
    end_fight(group)
    play(group.gm, "close_challenge", closed)
    play(group.gm, "lose_challenge", lost)
    play(group.gm, "take_back", play(group.gm, "win_challenge", given))
    play(group.gm, "correct", winning, target=30)
    play(group.gm, "correct", winning, target=3)
    play(group.gm, "void", winning)
    assert newest().what == "Challenge open again: Cross the gorge"
    play(group.gm, "reveal_call", contest)
    play(group.gm, "void", entered)
    assert (PlaySession.objects.count(), open_session_id(group.campaign.pk)) == (1, None)


@pytest.mark.parametrize("begin", [roll, challenge, start_fight, lambda group: scene(group, "The gate")])
def test_play_opens_one(group, begin):
    begin(group)
    assert open_session_id(group.campaign.pk) == PlaySession.objects.get().pk


@pytest.mark.parametrize("begin", [roll, next_session])
def test_a_session_takes_in_what_came_just_before_it(group, begin):
    old = note(group.gm, "Bring dice")
    wait(hours=2)
    # It must not draw the older note in, or players could tell that it is there.
    old_secret = roll(group, audience="gm")
    wait(hours=2)
    recent = [note(group.ana, "We meet at the inn"), roll(group, audience="gm")]
    begin(group)
    assert sessions_of(old, old_secret, *recent) == [None, 1, 1, 1]


def test_it_takes_nothing_from_the_session_before(group):
    first = roll(group)
    end(group)
    ending, between = newest(), note(group.ana, "After the break")
    assert sessions_of(first, ending, between, roll(group)) == [1, 1, 2, 2]


def test_it_takes_nothing_from_another_campaign(group, d20_group):
    theirs = note(d20_group.ana, "Hello")
    assert sessions_of(theirs, roll(group)) == [None, 1]
