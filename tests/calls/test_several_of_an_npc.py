"""Where a scene has three guards, each of them rolls."""

import pytest

from rolls.models import Call, Entry
from tests.moves import board, call, log, modifiers, newest, play, refused, text
from tests.prep.making import launch, prepare_call, scene
from tests.transfer.helpers import exported, send_campaign

GUARDS = ["Guard #1", "Guard #2", "Guard #3"]


@pytest.fixture
def gate(group):
    made = scene(group, on=True)
    play(group.gm, "scene_cast", made, **{f"count-{group.guard.pk}": 3})
    return made


def rollers():
    return list(
        Entry.objects.filter(kind="check", voided=False).order_by("number").values_list("who", flat=True)
    )


def test_each_guard_of_a_prepared_sneak_rolls(group, gate, dice):
    watch = {"observers": group.guard.pk, "observer_skill": group.skills["Spot"].pk}
    cue = prepare_call(group, gate, "Sneak", group.mira, mode="sneak", **watch)
    assert "against Guard ×3 with Spot" in board(group.gm)
    launch(group, cue)
    sneak = Call.objects.get()
    dice(5, 5, 2, 3, 7, 6, 3, 3)
    play(group.ana, "answer", sneak, group.mira)
    assert "Guard" not in board(group.ana)
    play(group.gm, "reveal_call", sneak)
    assert rollers() == ["Mira", *GUARDS]
    assert "Mira is noticed by Guard #2." in log(group.ben)


def test_the_gm_rolls_them_one_by_one_and_a_void_asks_that_one_again(group, gate):
    asked = call(group, "Spot", group.guard, target=9)
    first, *_ = [play(group.gm, "answer", asked, group.guard) for _ in GUARDS]
    assert rollers() == GUARDS
    assert all(name in board(group.gm) for name in GUARDS)
    assert "already rolled" in refused(group.gm, "answer", asked, group.guard)
    play(group.gm, "void", first)
    play(group.gm, "roll_rest", asked)
    assert rollers() == ["Guard #2", "Guard #3", "Guard #1"]


def test_they_can_hold_a_contest_among_themselves(group, gate, dice):
    contest = call(group, "Spot", group.guard, mode="contest")
    dice(2, 3, 3, 3, 6, 6)
    play(group.gm, "reveal_call", contest)
    assert "Guard #3 wins" in log(group.ana)


def test_a_group_check_counts_each_also_after_an_excuse_is_withdrawn(group, gate, dice):
    said = {"subject": group.skills["Spot"].pk, "difficulty": 11, "who": group.guard.pk}
    # At least two of three, each with 9 in 16.
    assert text(group.gm.get("new_call", "group", preview="chances", **said)) == "The group’s chance: 59%"
    asked = call(group, "Spot", group.guard, group.mira, mode="group", target=11)
    play(group.gm, "excuse", asked, group.guard)
    play(group.gm, "excuse", asked, group.guard, undo="on")
    dice(6, 6, 2, 3, 2, 3, 2, 3)
    play(group.gm, "roll_rest", asked)
    assert "1 of 4 made it" in newest(kind="contest").text


def test_each_adds_their_strength(group, gate):
    heave = play(
        group.gm, "roll_strength", call(group, None, group.guard, mode="strength", target=3), group.guard
    )
    assert set(GUARDS) <= modifiers(heave).keys()


def test_a_split_task_falls_on_one_of_them(group, gate):
    call(group, "Spot", group.guard, mode="split", audience="secret")
    play(group.gm, "repeat_call", Call.objects.get())
    assert rollers() == ["Guard", "Guard"]


def test_an_obstacle_keeps_its_dice_so_one_of_them_tries(group, gate):
    assert call(group, "Spot", group.guard, mode="obstacle", target=9).parts.get().count == 1


def test_a_crowd_of_them_rolls_in_batches(group, gate):
    play(group.gm, "scene_cast", gate, **{f"count-{group.guard.pk}": 20})
    asked = call(group, "Spot", group.guard, group.mira, group.tam)
    assert "22 have yet to roll" in board(group.gm)
    play(group.gm, "roll_rest", asked)
    assert len(rollers()) == 20
    play(group.gm, "roll_rest", asked)
    assert len(set(rollers())) == 22


def test_an_export_keeps_the_count(group, gate):
    call(group, "Spot", group.guard)
    assert send_campaign(group.gm, exported(group.campaign)).campaign.calls.get().parts.get().count == 3


def test_a_cue_has_the_count_of_its_own_scene_whichever_is_on(group, gate):
    cue = prepare_call(group, gate, "Spot", group.guard)
    scene(group, "The yard", on=True)
    launch(group, cue)
    assert Call.objects.get().parts.get().count == 3
