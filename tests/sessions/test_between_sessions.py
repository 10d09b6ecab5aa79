"""The next recap tells what happened between two sessions."""

import pytest

from tests.fights.brawl import Brawl
from tests.history.evening import attempt, challenge, next_session, note
from tests.moves import newest, play
from tests.pages import soup, words
from tests.sessions.story import chat, end, let_pass, scene, told


@pytest.fixture
def week(group):
    """Play two sessions, with a project, a grant and a retirement between them."""
    scene(group, "The ford")
    first = end(group)
    project = challenge(group, "Mend the boat", turns=True, daily=True, win_text="She floats")
    for dice in ((6, 6), (1, 2), (6, 6)):
        let_pass(days=1)
        attempt(group, project, dice)
    play(group.gm, "grant", who=group.mira.pk, levels=1)
    note(group.ana, "Who brings the snacks?")
    assert group.gm.post("retire_character", group.tam).status_code < 400
    let_pass(days=1)
    scene(group, "The mill")
    return first, group.campaign.play_sessions.first()


NEWS = ("Mend the boat", "She floats", "Mira gains 1 skill level", "Tam retires")


def assert_tells_the_week(person, session):
    markdown = b"".join(person.get("session_markdown", session)).decode().replace("**", "")
    for text in (" ".join(told(person, session)), chat(person, session), markdown.split("The full log")[0]):
        assert [text.count(news) for news in NEWS] == [1] * len(NEWS), text


def test_each_form_of_the_next_recap_tells_the_week(group, week):
    first, second = week
    assert told(group.ben, first) == ["The ford"]
    assert_tells_the_week(group.ben, second)
    heading, project, *_, scene_title = told(group.ben, second)
    assert (heading, project.count("Mira tries Climb"), scene_title) == ("Between sessions", 3, "The mill")
    assert "(won). Attempts that succeeded: Mira 2 of 3. She floats" in chat(group.ben, second)
    assert told(group.ben, next_session(group)) == []


def test_so_does_last_time(group, week):
    _, since = words(soup(group.ben.get("last_time"))).split("Since then")
    assert all(news in since for news in NEWS)


def test_a_merged_session_keeps_the_week(group, week):
    first, second = week
    group.gm.post("merge_session", second, into=first.pk)
    assert_tells_the_week(group.ben, first)


@pytest.mark.parametrize("deleted", [0, 1])
def test_the_week_outlasts_a_deleted_session(group, week, deleted):
    sessions = [*week, next_session(group)]
    group.gm.post("delete_session", sessions[deleted])
    assert_tells_the_week(group.ben, sessions[deleted + 1])


def test_a_death_is_told_unless_it_is_taken_back(db):
    group = Brawl("2d8")
    scene(group, "The ford")
    play(group.gm, "mark_down", group.tam, dead="on")
    session = end(group)

    def times_told():
        last_time = words(soup(group.ana.get("last_time")))
        texts = (" ".join(told(group.ana, session)), chat(group.ana, session), last_time)
        return [text.count("Tam is dead") for text in texts]

    assert times_told() == [1, 1, 1]
    play(group.gm, "take_back_health", newest(outcome="dead"))
    assert times_told() == [0, 0, 0]


def test_last_time_tells_a_challenge_once_with_its_latest_score(group):
    scene(group, "The ford")
    project = challenge(group, "Mend the boat", turns=True, daily=True)
    end(group)
    let_pass(days=1)
    attempt(group, project, (6, 6))
    [line] = (words(each) for each in soup(group.ben.get("last_time")).select("li") if "boat" in each.text)
    assert "Successes: 1 of" in line
