"""A recap has the goal that a challenge had in its session."""

from msgspec.structs import replace

from rolls.challenges.draft import setup_of
from rolls.challenges.services import save_challenge
from rolls.challenges.state import challenge_state
from rolls.models import FormerGoal
from tests.history.evening import attempt, challenge, next_session, visit_of
from tests.sessions.story import end, told


def edit(group, made, **settings):
    edited = replace(setup_of(challenge_state(made.pk)), **settings)
    save_challenge(visit=visit_of(group.gm), setup=edited, challenge_id=made.pk)


def test_an_edit_counts_from_the_session_in_which_or_before_which_it_is_made(group):
    first, gorge = next_session(group), challenge(group, goal=3)
    attempt(group, gorge, (6, 6))
    edit(group, gorge, goal=4)
    assert "Successes: 1 of 4. Failures: 0." in told(group.ana, first)[0]
    end(group)
    edit(group, gorge, goal=7)
    edit(group, gorge, goal=6, max_failures=2)
    second = attempt(group, gorge, (6, 6)).session
    third = next_session(group)
    edit(group, gorge, mode="levels", goal=30)
    attempt(group, gorge, (6, 6))
    assert "Successes: 1 of 4. Failures: 0." in told(group.ana, first)[0]
    assert "Successes: 2 of 6. Failures: 0 of 2." in told(group.ana, second)[0]
    assert "of 30. Failures: 0 of 2." in told(group.ana, third)[0]


def test_an_edit_that_leaves_the_goal_alone_stores_nothing(group):
    edit(group, challenge(group), name="Renamed")
    assert not FormerGoal.objects.exists()


def test_levels_that_were_or_are_hidden_stay_out_of_an_old_recap(group):
    session = next_session(group)
    was_hidden, is_hidden = (
        challenge(group, mode="levels", goal=30, hidden_target=each) for each in (True, False)
    )
    for made in (was_hidden, is_hidden):
        attempt(group, made, (6, 6))
    end(group)
    edit(group, was_hidden, mode="successes", hidden_target=False)
    edit(group, is_hidden, hidden_target=True)
    assert ["of 30" in each for each in told(group.ana, session)] == [False, False]
    assert ["of 30" in each for each in told(group.gm, session)] == [True, True]
