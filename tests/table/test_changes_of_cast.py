"""Retiring, restoring and deleting in the middle of play."""

import pytest

from tests.moves import board, call, challenge, fresh, log, play
from tests.transfer.helpers import save


@pytest.mark.parametrize("fate", ["retire_character", "delete_character"])
def test_a_call_ends_when_the_last_one_it_waits_for_leaves(group, fate):
    asked = call(group, "Climb", group.mira, group.tam, target=11)
    play(group.ana, "answer", asked, group.mira)
    assert "Cancel" in board(group.gm)
    group.gm.post(fate, group.tam)
    assert not fresh(asked).pending
    assert "Cancel" not in board(group.gm)


def test_someone_who_is_back_is_asked_only_by_calls_that_are_still_pending(group):
    ended, cancelled, waiting = (call(group, "Climb", group.mira, group.tam, target=11) for _ in range(3))
    play(group.gm, "cancel_call", cancelled)
    group.gm.post("retire_character", group.tam)
    play(group.ana, "answer", ended, group.mira)
    group.gm.post("restore_character", group.tam)
    assert board(group.ben).count("Roll Climb") == 1
    assert [fresh(each).pending for each in (ended, cancelled, waiting)] == [False, False, True]


def test_a_contest_ends_when_all_its_entrants_have_left(group):
    contest = call(group, "Spot", mode="contest")
    for character in (group.mira, group.tam):
        group.gm.post("retire_character", character)
    assert not fresh(contest).pending


def test_a_spreadsheet_can_retire_and_bring_back_too(group):
    asked = call(group, "Climb", group.mira, group.tam, target=11)
    play(group.ana, "answer", asked, group.mira)
    for retired in ("yes", "no"):
        save(group.gm, f"Name,Strength,Retired\nTam,2,{retired}\n".encode())
        assert not fresh(asked).pending


def test_editing_a_challenge_keeps_what_is_retired(group):
    chase = challenge(group, "Climb", "Sneak", "Spot", who=[group.mira.pk, group.tam.pk])
    group.gm.post("retire_skill", group.skills["Sneak"])
    group.gm.post("retire_character", group.tam)
    kept = {"skills": [group.skills["Climb"].pk], "who": [group.mira.pk]}
    play(group.gm, "edit_challenge", chase, name="The chase", difficulty=11, **kept)
    assert {each.skill.name for each in chase.approaches.all()} == {"Climb", "Sneak"}
    assert set(chase.characters.all()) == {group.mira, group.tam}


def test_a_deleted_skill_is_not_taken_for_combined_strength(group):
    chase = challenge(group, "Climb", "Sneak", "Spot", no_repeat="on", goal=9)
    play(group.ana, "attempt", chase, group.mira, group.skills["Climb"])
    group.gm.post("delete_skill", group.skills["Climb"])
    lift = call(group, None, group.mira, mode="strength", target=5, challenge=chase.pk)
    assert play(group.ana, "roll_strength", lift, group.mira).challenge == chase


def test_the_log_says_what_was_done(group):
    group.ana.post("new_character", name="Wren")
    group.gm.post("retire_character", group.mira)
    assert "Mira retires" in log(group.ana)
    assert "Ana made Wren" in log(group.ana)
