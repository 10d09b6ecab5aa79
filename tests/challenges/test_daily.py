"""A turn a day."""

import io
from datetime import datetime

import pytest
from django.utils import timezone

from benchmarks.forms import filled_in
from rolls.log.entries import open_session_id
from rolls.models import Challenge, Cue, PlaySession
from rolls.transfer.reading import BadFile, read_campaign
from tests.challenges.test_challenges import attempt
from tests.group import Group
from tests.moves import board, challenge, fresh, newest, play, refused, start_fight
from tests.pages import soup, words
from tests.prep.making import launch, prepare_challenge, scene
from tests.prep.test_adventures import add, file_of
from tests.table.test_rendering import play_beside_open_boards
from tests.transfer.helpers import exported, send_campaign

MADE = "Today’s move is already made."


@pytest.fixture
def clock(monkeypatch):
    """Stop the server's clock at a time in UTC."""

    def set_to(time):
        monkeypatch.setattr(timezone, "now", lambda: datetime.fromisoformat(f"{time}Z"))

    set_to("2021-01-10 12:00")
    return set_to


def daily(group, zone="Europe/Oslo", **data):
    group.gm.client.cookies["zone"] = zone
    return challenge(group, "Climb", **{"order": "daily", "goal": 9} | data)


@pytest.fixture
def project(group, clock):
    return daily(group)


def move(group, project):
    return play(group.ana, "pass_turn", project, group.mira)


def has_moved(group, project):
    return refused(group.ana, "pass_turn", project, group.mira) == MADE


def next_turn_at(person):
    return soup(person.get("table")).select_one("time[data-due]")["datetime"].removesuffix(":00+00:00")


def edit(group, project, **changes):
    form = filled_in(group.gm.get("edit_challenge", project).text)
    play(group.gm, "edit_challenge", project, **form | changes)
    return fresh(project)


def test_the_turn_goes_on_when_everyone_has_moved_and_ends_at_the_gms_midnight(group, project, clock):
    group.ana.client.cookies["zone"] = "Asia/Tokyo"
    attempt(group, project, "Climb")
    play(group.ben, "pass_turn", project, group.tam)
    clock("2021-01-10 22:59:59")
    assert has_moved(group, project)
    assert "Today’s move is made." in board(group.ana)
    assert next_turn_at(group.ana) == "2021-01-10T23:00"
    clock("2021-01-10 23:00")
    assert "Today’s move is ready" in words(soup(group.ana.get("table")).select_one(".gist"))
    move(group, project)


def test_missed_turns_are_not_saved_up(group, project, clock):
    move(group, project)
    clock("2021-01-14 12:00")
    move(group, project)
    assert has_moved(group, project)


def test_the_gms_word_begins_a_turn_unless_midnight_has(group, project, clock):
    move(group, project)
    word = play(group.gm, "next_turn", project, turn=1)
    move(group, project)
    play(group.ben, "pass_turn", project, group.tam)
    play(group.gm, "take_back", word)
    assert "To act today: nobody" in board(group.ana)
    clock("2021-01-11 12:00")
    move(group, project)
    assert "already begun" in refused(group.gm, "next_turn", project, turn=1)


def test_a_void_gives_back_only_todays_move(group, project, clock):
    yesterdays = attempt(group, project, "Climb")
    clock("2021-01-11 12:00")
    todays = attempt(group, project, "Climb")
    play(group.gm, "void", yesterdays)
    assert has_moved(group, project)
    play(group.gm, "void", todays)
    move(group, project)


@pytest.mark.parametrize(
    ("zone", "moved", "midnight"),
    [
        pytest.param("Europe/Oslo", "2021-03-27 23:00", "2021-03-28T22:00", id="23 hours"),
        pytest.param("Europe/Oslo", "2021-10-30 22:00", "2021-10-31T23:00", id="25 hours"),
        pytest.param("America/Havana", "2021-03-13 12:00", "2021-03-14T05:00", id="no midnight"),
        pytest.param("America/Havana", "2021-11-06 12:00", "2021-11-07T04:00", id="two midnights"),
        pytest.param("Mars/Olympus", "2021-03-13 12:00", "2021-03-14T00:00", id="unknown zone"),
        pytest.param("", "2021-03-13 12:00", "2021-03-14T00:00", id="no zone"),
    ],
)
def test_the_next_turn_comes_when_the_phone_says(group, clock, zone, moved, midnight):
    project = daily(group, zone)
    clock(moved)
    move(group, project)
    assert next_turn_at(group.ana) == midnight
    clock(midnight)
    move(group, project)
    assert has_moved(group, project)


def test_a_stored_zone_that_the_server_lacks_counts_as_utc(group, project):
    Challenge.objects.update(daily_zone="../Olympus")
    assert "from midnight in UTC" in board(group.gm)


def test_a_clock_that_is_set_back_gives_no_second_move(group, project, clock):
    move(group, project)
    clock("2021-01-08 12:00")
    assert has_moved(group, project)
    assert next_turn_at(group.ana) == "2021-01-10T23:00"
    play(group.ben, "pass_turn", project, group.tam)
    clock("2021-01-10 13:00")
    assert "To act today: nobody" in board(group.ana)


def test_a_clock_that_was_far_ahead_stops_nobody_once_it_is_right(group, project, clock):
    clock("2022-01-10 12:00")
    move(group, project)
    for day in (11, 12):
        clock(f"2021-01-{day} 12:00")
        assert move(group, project).created.year == 2022
        assert has_moved(group, project)


def test_an_edit_keeps_the_zone_and_todays_moves(group, project):
    move(group, project)
    group.gm.client.cookies["zone"] = "Asia/Tokyo"
    assert edit(group, project, goal=12).daily_zone == "Europe/Oslo"
    assert has_moved(group, project)
    assert not edit(group, project, order="any").is_daily
    assert edit(group, project, order="daily").daily_zone == "Asia/Tokyo"
    assert has_moved(group, project)


def test_nothing_that_it_leads_to_starts_a_session(group, clock, dice):
    project = daily(group, target=30, difficulty="", max_failures=1, lose_text="The wall falls.")
    play(group.ben, "help_challenge", project, group.tam)
    play(group.gm, "next_turn", project, turn=1)
    play(group.gm, "award", project, progress=1, failures=0)
    dice(2, 3, 6)
    failed = attempt(group, project, "Climb")
    assert fresh(project).state == "lost"
    play(group.ana, "late_hero", failed)
    play(group.gm, "void", failed)
    play(group.gm, "take_back", move(group, project))
    play(group.gm, "win_challenge", project)
    assert not PlaySession.objects.exists()


def test_its_moves_keep_no_session_open_and_use_no_action_of_a_fight(group, project, clock):
    start_fight(group, {group.guard: 1})
    clock("2021-01-10 22:00")
    during = attempt(group, project, "Climb")
    assert (during.round, during.session) == (None, PlaySession.objects.get())
    play(group.gm, "void", during)
    assert open_session_id(group.campaign.pk) == during.session_id
    clock("2021-01-11 01:00")
    assert open_session_id(group.campaign.pk) is None
    move(group, project)
    assert newest().session is None


def test_todays_move_comes_back_from_an_export(group, project, clock):
    clock("2022-01-10 12:00")
    move(group, project)
    clock("2021-01-11 12:00")
    move(group, project)
    gm = group.gm
    gm.campaign = send_campaign(gm, exported(group.campaign)).campaign
    assert next_turn_at(gm) == "2021-01-11T23:00"
    assert soup(gm.get("table")).select(".seats [aria-label='has acted']")


def test_a_file_may_not_store_a_moves_day(group, project):
    file = exported(move(group, project).campaign).replace(b'"act":', b'"day":null,"act":')
    with pytest.raises(BadFile, match="repeats a column"):
        read_campaign(io.BytesIO(file))


def test_an_adventures_challenge_takes_the_zone_of_the_gm_who_launches_it(group):
    group.gm.client.cookies["zone"] = "Europe/Oslo"
    prepare_challenge(group, scene(group), "Climb", order="daily")
    add(other := Group("2d8"), file_of(group))
    other.gm.client.cookies["zone"] = "Asia/Tokyo"
    launch(other, Cue.objects.get(scene__campaign=other.campaign))
    assert other.campaign.challenges.get().daily_zone == "Asia/Tokyo"


def test_open_boards_stay_as_fresh_ones_would_be(group, clock, committed):
    def moves():
        yield (project := daily(group))
        yield move(group, project)
        yield play(group.gm, "next_turn", project, turn=1)
        yield (tried := attempt(group, project, "Climb"))
        yield play(group.gm, "void", tried)
        yield edit(group, project, order="turns")

    play_beside_open_boards(moves(), group, committed)


def test_it_asks_nothing_of_a_phone(group, project):
    assert not soup(group.ana.get("table")).select("[data-ask], .my-turn")


def test_a_player_who_is_away_tonight_still_has_one_move_a_day(group, project):
    play(group.ana, "away", group.mira)
    move(group, project)
    play(group.ana, "away", group.mira, here="on")
    assert has_moved(group, project)
