"""Offers, prompts and outcomes go when what they depend on has gone."""

from datetime import timedelta

import pytest
from django.utils import timezone

from campaigns.models import Campaign, Member
from rolls.models import Round
from tests.moves import (
    board,
    call,
    challenge,
    end_fight,
    fresh,
    log,
    newest,
    next_round,
    play,
    refused,
    tap,
    text,
    this_round,
)
from tests.pages import soup


@pytest.mark.parametrize(("move", "reason"), [("reset_obstacle", "was reset"), ("cancel_call", "cancelled")])
def test_no_hero_point_is_taken_for_an_obstacle_that_has_moved_on(group, dice, move, reason):
    door = call(group, "Climb", mode="obstacle", target=19)
    dice(2, 3)
    attempt = play(group.ana, "answer", door, group.mira)
    assert "Add a hero point" in board(group.ana)
    play(group.gm, move, door)
    assert "Add a hero point" not in board(group.ana) + text(group.ana.get("entry", attempt))
    assert reason in refused(group.ana, "late_hero", attempt)
    assert fresh(group.mira).hero_points == 2


def test_nor_for_a_challenge_that_was_closed(group, dice):
    chase = challenge(group, "Climb")
    dice(2, 3)
    attempt = play(group.ana, "attempt", chase, group.mira, group.skills["Climb"])
    play(group.gm, "close_challenge", chase)
    assert "was closed" in refused(group.ana, "late_hero", attempt)


def test_a_cancel_that_comes_after_the_last_answer_changes_nothing(group, dice):
    asked = call(group, "Climb", group.mira, target=19)
    dice(2, 3)
    play(group.ana, "answer", asked, group.mira)
    play(group.gm, "cancel_call", asked)
    assert "Add a hero point" in board(group.ana)


def test_a_call_for_strength_is_pending_only_while_its_challenge_is(group, dice):
    chase = challenge(group, "Climb", goal=1)
    gate = call(group, mode="strength", target=3, challenge=chase.pk)
    dice(6, 6)
    winning = play(group.ana, "attempt", chase, group.mira, group.skills["Climb"]).challenge
    assert winning.state == "won"
    assert "already won" in refused(group.ana, "roll_strength", gate, group.mira)
    assert "can't be helped" in refused(group.gm, "help", gate, group.guard)
    assert "Roll for the group" not in board(group.ana) + board(group.gm)
    play(group.gm, "void", newest(kind="check"))
    assert "Roll for the group" in board(group.ana)
    play(group.gm, "close_challenge", chase)
    assert "Roll for the group" not in board(group.ana) + board(group.gm)
    assert "That challenge is over." in text(
        tap(group.gm, "new_call", "strength", target=3, challenge=chase.pk)
    )


def test_voiding_a_roll_withdraws_the_outcome_and_asks_again(group, dice):
    contest = call(group, "Spot", mode="contest")
    dice(7, 7, 2, 2)
    winning = play(group.ana, "answer", contest, group.mira)
    losing = play(group.ben, "answer", contest, group.tam)
    outcome = play(group.gm, "reveal_call", contest)
    assert play(group.gm, "void", winning).what == "Spot: the outcome is withdrawn"
    assert fresh(outcome).voided
    assert "wins" not in log(group.ben).replace("Spot: Mira wins", "")
    assert "Roll Spot" in board(group.ana)
    assert "the contest is over" in refused(group.ben, "late_hero", losing)
    assert "Still waiting for Mira" in refused(group.gm, "reveal_call", contest)
    dice(2, 2)
    play(group.ana, "answer", contest, group.mira)
    assert play(group.gm, "reveal_call", contest).what == "Spot: Tam wins"


def test_a_choice_that_has_gone_is_explained(group):
    group.gm.post("retire_character", group.tam)
    sent = tap(group.gm, "new_call", "check", subject=group.skills["Spot"].pk, who=group.tam.pk)
    assert "retired or deleted since this form opened" in text(sent)


@pytest.mark.parametrize("who", ["gm", "ana"])
def test_an_archived_table_offers_no_move(group, who):
    call(group, "Climb")
    challenge(group, "Climb")
    play(group.gm, "start_fight")
    Campaign.objects.update(archived=True, real_dice=True)
    person = getattr(group, who)
    for page in (person.get("table"), person.get("stream", **{"as": ""})):
        assert "archived" in text(page)
        moves = "[hx-post], [data-count], button[hx-get]:not(.entry-story), [name=note-editor]"
        assert soup(page).select(moves) == []


def test_a_co_gm_is_not_offered_the_first_gms_seat(group):
    Member.objects.filter(pk=group.ben.member.pk).update(is_gm=True, promoted=timezone.now())
    own = group.add_character("Sage", [0] * 4, {}, player=group.gm.member)
    offered = ["Changed phones?" in text(group.ben.get("pad", each)) for each in (own, group.mira)]
    assert offered == [False, True]


def test_setting_the_clock_back_changes_no_order(group, monkeypatch):
    play(group.gm, "start_fight")
    play(group.gm, "declare", group.guard)
    end_fight(group)
    call(group, "Climb")
    challenge(group, "Climb", name="Older")

    now = timezone.now
    monkeypatch.setattr(timezone, "now", lambda: now() - timedelta(minutes=10))
    play(group.gm, "start_fight")
    Round.objects.filter(open=True).update(created=timezone.now())
    first = this_round()
    next_round(group)
    play(group.gm, "take_back_round", round=this_round())
    assert this_round() == first
    call(group, "Spot")
    challenge(group, "Climb", name="Newer")
    shown = board(group.ana)
    assert "Guard" not in shown
    assert shown.index("Roll Spot") < shown.index("Roll Climb") < shown.index("Newer") < shown.index("Older")


def test_a_challenge_whose_skills_have_gone_closes_instead_of_opening_again(group, dice):
    chase = challenge(group, "Climb", goal=1)
    dice(6, 6)
    play(group.ana, "attempt", chase, group.mira, group.skills["Climb"])
    group.gm.post("retire_skill", group.skills["Climb"])
    assert play(group.gm, "void", newest(kind="check")).what == "Challenge closed: The chase"


def test_an_obstacle_or_sneak_ends_when_nobody_is_left_to_try(group):
    door = call(group, "Climb", group.mira, mode="obstacle", target=19)
    watch = {"observer_skill": group.skills["Spot"].pk, "observers": group.tam.pk}
    sneak = call(group, "Sneak", group.mira, mode="sneak", **watch)
    group.gm.post("retire_character", group.mira)
    assert (fresh(door).pending, fresh(sneak).pending, board(group.ben)) == (False, False, "")


def test_an_obstacle_keeps_its_dice_for_someone_else_when_its_only_roller_retires(group, dice):
    wall = call(group, "Climb", group.mira, mode="obstacle", target=25)
    dice(4, 5)
    play(group.ana, "answer", wall, group.mira)
    group.gm.post("retire_character", group.mira)
    assert fresh(wall).pending
    play(group.gm, "let_try", wall, group.tam)
    assert "Same dice" in board(group.ben)
