"""What version 5 added to a campaign file still has its effect in the stored file of that version."""

import pytest

from rolls.challenges.former_goals import with_goals_as_of
from rolls.log.record import Record
from tests.moves import log, play
from tests.transfer.helpers import send_campaign
from tests.transfer.test_round_trip import FIXTURES


@pytest.fixture
def campaign(group):
    group.gm.campaign = send_campaign(group.gm, (FIXTURES / "campaign-v5.json").read_bytes()).campaign
    return group.gm.campaign


def test_each_of_several_guards_rolls(group, campaign):
    watch = campaign.calls.get(reason="The watch")
    play(group.gm, "roll_rest", watch)
    assert sorted(campaign.entries.filter(call=watch).values_list("who", flat=True)) == [
        "Guard #1",
        "Guard #2",
    ]


def test_a_losing_text_still_waits_for_a_hero_point(group, campaign):
    told = campaign.entries.filter(text__contains="The tiles give way")
    assert not told.exists()
    play(group.gm, "accept_loss", campaign.entries.get(kind="check", challenge__name="The roof"))
    assert told.exists()


def test_both_postings_of_a_scene_are_taken_back(group, campaign):
    scene, seen = campaign.scenes.get(), campaign.entries.filter(kind="scene", audience="everyone")
    assert seen.count() == 2
    play(group.gm, "take_back_text", scene, card=scene.posted_id)
    assert seen.count() == 0


def test_a_note_says_that_the_gm_edited_it(group, campaign):
    assert "edited by" in log(group.gm).lower()


def test_a_merged_session_leads_to_the_one_that_it_joined(group, campaign):
    moved = group.gm.get("recap", campaign.former_sessions.get())
    assert moved.url == group.gm.url("recap", campaign.play_sessions.get())


def test_a_challenge_remembers_its_earlier_goal(campaign):
    chase = campaign.challenges.get(name="The chase")
    assert chase.goal == 9
    assert with_goals_as_of([chase], 1)[0].goal == 5


def test_records_still_tell_of_corrections_late_hero_points_and_remembered_dice(campaign):
    records = [Record.load(each.record) for each in campaign.entries.filter(kind="check")]
    flagged = [
        sum(getattr(each, flag) for each in records) for flag in ("corrected", "late_hero", "same_dice")
    ]
    assert flagged == [1, 1, 1]


def test_hiding_a_roll_takes_its_score_out_of_the_contests_outcome(group, campaign):
    outcome = campaign.entries.get(kind="contest")
    play(group.gm, "hide", campaign.entries.get(call=outcome.call, kind="check", who="Tam"), audience="gm")
    assert "Tam: hidden" in log(group.gm)
