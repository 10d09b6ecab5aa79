"""When "Last time" opens, what it says, and when it goes."""

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from campaigns.models import Campaign
from rolls.models import PlaySession
from tests.history.evening import attempt, challenge, check, note
from tests.moves import call, play, start_fight
from tests.open_pages import BoardPage
from tests.pages import soup, words
from tests.prep import making
from tests.sessions.story import end, let_pass, scene, told

pytestmark = pytest.mark.usefixtures("new_hub")


def roll(group, **terms):
    return check(group, group.gm, group.mira, "Climb", (4, 4), **terms)


def start(group):
    assert group.gm.post("session_dialog", name="").status_code == 204


def close(person):
    assert person.post("close_last_time").status_code == 204


def shows(page):
    return "part-last-" in page.parts


def opens_for(person):
    return shows(BoardPage(person, poll=""))


def said(person):
    return words(soup(person.get("last_time")))


def on_screen():
    Campaign.objects.update(screen_token="tv")
    panel = soup(Client().get("/screen/tv/")).select_one("#last-time")
    return words(panel) if panel else ""


@pytest.fixture
def played(group):
    scene(group, "The ford")
    note(group.ana, "We owe the miller")
    return group


@pytest.mark.parametrize(("is_ended", "hours"), [(True, 6), (False, 12)])
def test_it_waits_until_the_evening_is_well_over(played, is_ended, hours):
    if is_ended:
        end(played)
    let_pass(hours=hours - 1)
    assert not (opens_for(played.ana) or opens_for(played.gm) or on_screen())
    roll(played, audience="gm")
    let_pass(hours=2)
    assert opens_for(played.ana) and opens_for(played.gm)
    assert "The ford" in on_screen()


def test_a_last_roll_after_the_end_resumes_nothing(played):
    end(played)
    roll(played)
    assert not opens_for(played.ana)


def test_the_gm_can_resume_at_once(played):
    end(played)
    start(played)
    assert opens_for(played.ana) and on_screen()


@pytest.mark.parametrize("begin", [roll, start])
def test_closing_it_on_tuesday_leaves_it_for_friday_on_a_page_left_open(played, committed, begin):
    end(played)
    let_pass(days=4)
    page = BoardPage(played.ana)
    assert shows(page)
    with committed():
        close(played.ana)
    assert not shows(page) and opens_for(played.ben)
    let_pass(days=3)
    with committed():
        roll(played, audience="gm")
    assert not (shows(page) or opens_for(played.ana))
    with committed():
        begin(played)
    assert shows(page)


def test_closing_it_on_arrival_holds_for_the_evening(played, committed):
    end(played)
    let_pass(days=7)
    close(played.ana)
    let_pass(hours=1)
    roll(played)
    let_pass(hours=7)
    assert not opens_for(played.ana)
    assert "The ford" in said(played.ana)
    page = BoardPage(played.ben)
    assert shows(page)
    with committed():
        end(played)
    assert not shows(page)


def test_once_closed_it_costs_no_query(played):
    end(played)
    let_pass(days=7)
    close(played.ana)
    with CaptureQueriesContext(connection) as queries:
        assert not opens_for(played.ana)
    assert not any("rolls_playsession" in query["sql"] for query in queries)


def test_a_summary_takes_the_place_of_the_short_recap(played):
    end(played)
    let_pass(days=7)
    assert "We owe the miller" in said(played.ben)
    PlaySession.objects.update(summary="We **crossed**. %%The miller did it%%")
    for text in (said(played.ben), on_screen()):
        assert "crossed" in text and "miller" not in text


def test_each_viewer_is_told_what_they_may_know(played):
    note(played.ana, "I kept the ring", audience="private")
    challenge(played)
    call(played, "Spot", played.mira, reason="A whisper", audience="private")
    start_fight(played, {played.guard: 1})
    end(played)
    let_pass(days=7)
    for person in (played.ana, played.gm):
        assert "I kept the ring Not seen by everyone" in said(person)
        assert "Still pending: A whisper" in said(person)
    assert "Still pending: The fight, in round 1" in said(played.ben)
    for text in (said(played.ben), on_screen()):
        assert "the ring" not in text and "whisper" not in text


@pytest.mark.parametrize("summary", ["", "We crossed."])
def test_a_pending_challenge_is_named_once(played, summary):
    challenge(played)
    end(played)
    PlaySession.objects.update(summary=summary)
    let_pass(days=7)
    assert said(played.ben).count("Cross the gorge") == 1


def is_unfolded(page):
    return "<summary>" not in page.parts["part-last-"]


@pytest.mark.parametrize(("rolls", "is_ended"), [(1, False), (1, True), (6, False)])
def test_stray_rolls_in_the_week_are_no_evening(played, rolls, is_ended):
    end(played)
    let_pass(days=4)
    for _ in range(rolls):
        check(played, played.ana, played.mira, "Climb", (4, 4))
    assert not is_unfolded(BoardPage(played.ben, poll=""))
    if is_ended:
        end(played)
    let_pass(days=3)
    start(played)
    assert is_unfolded(BoardPage(played.ben, poll=""))
    assert said(played.ben).startswith("Session 1 The ford")


def test_a_late_answer_takes_neither_last_time_nor_the_week_from_friday(played):
    asked = call(played, "Spot", played.mira, target=9)
    project = challenge(played, "Mend the boat", turns=True, daily=True)
    roll(played)
    end(played)
    let_pass(days=2)
    attempt(played, project, (6, 6))
    let_pass(days=2)
    play(played.ana, "answer", asked, played.mira)
    assert not is_unfolded(BoardPage(played.ben, poll=""))
    let_pass(days=3)
    start(played)
    assert said(played.ben).startswith("Session 1 The ford")
    assert "Mira tries Climb: success" in " ".join(told(played.ben, played.campaign.play_sessions.first()))


@pytest.mark.parametrize("is_started", [True, False])
def test_it_folds_for_a_scene(played, committed, is_started):
    end(played)
    let_pass(days=7)
    if is_started:
        start(played)
    mill = making.scene(played, "The mill", text="The wheel turns.", on=True)
    page = BoardPage(played.ana)
    with committed():
        play(played.gm, "read_aloud", mill)
    assert not is_unfolded(page)


@pytest.mark.parametrize(
    "play",
    [roll, challenge, lambda group: scene(group, "The mill"), lambda group: call(group, "Spot", group.mira)],
)
def test_the_screen_gives_way_to_play_but_not_to_a_secret(played, play):
    call(played, "Climb", played.tam)
    end(played)
    let_pass(days=7)
    start(played)
    before = on_screen()
    roll(played, audience="gm")
    assert on_screen() == before != ""
    play(played)
    assert on_screen() == ""


@pytest.mark.parametrize(("rolls", "is_back"), [(1, True), (5, False)])
def test_a_stray_roll_at_noon_leaves_it_on_the_screen_for_the_evening(played, rolls, is_back):
    end(played)
    let_pass(days=7)
    for _ in range(rolls):
        roll(played)
    assert on_screen() == ""
    let_pass(hours=7)
    assert ("The ford" in on_screen()) == is_back
