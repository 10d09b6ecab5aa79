"""Fixes, late hero points and changes to the cast, in the orders that are easy to get wrong."""

import pytest

from campaigns.models import Weapon
from tests.moves import (
    board,
    call,
    challenge,
    faces,
    fresh,
    log,
    modifiers,
    newest,
    play,
    refused,
    result,
    roll,
    soup,
    tap,
    text,
)


def test_a_late_point_then_a_correction_then_a_void_gives_back_one_point(group, dice):
    dice(2, 3, 6)
    entry = roll(group, group.ana, group.mira, "Climb", difficulty=11)
    beforehand = entry.chance
    play(group.ana, "late_hero", entry)
    play(group.gm, "correct", entry, difficulty=11)
    assert (faces(entry), entry.chance, fresh(group.mira).hero_points) == ([2, 3, 6], beforehand, 1)
    play(group.gm, "void", entry)
    assert fresh(group.mira).hero_points == 2


def test_a_late_point_does_not_rescue_a_roll_corrected_into_a_bodge(group, dice):
    dice(1, 1, 4, 9)
    entry = roll(group, group.ana, group.mira, "Climb", difficulty=11, advantage=1)
    play(group.ana, "late_hero", entry)
    news = play(group.gm, "correct", entry, difficulty=11, all_fields="on")
    assert (faces(entry), entry.outcome, fresh(group.mira).hero_points) == ([1, 1], "bodge", 2)
    assert "The hero point comes back." in news.text
    play(group.gm, "void", entry)
    assert fresh(group.mira).hero_points == 2


def test_a_correction_that_switches_aiming_off_gives_it_back(group):
    play(group.ana, "condition", group.mira, "aiming")
    attack = roll(group, group.ana, group.mira, "Sword")
    play(group.gm, "correct", attack, ignored="aiming", all_fields="on")
    assert fresh(group.mira).conditions == ["aiming"]
    play(group.gm, "correct", attack, all_fields="on")
    assert fresh(group.mira).conditions == []
    play(group.gm, "void", attack)
    assert fresh(group.mira).conditions == ["aiming"]


def test_a_correction_leaves_a_later_aim_alone(group):
    play(group.ana, "condition", group.mira, "aiming")
    attack = roll(group, group.ana, group.mira, "Sword")
    play(group.ana, "condition", group.mira, "aiming")
    play(group.gm, "correct", attack, flat=1)
    assert fresh(group.mira).conditions == ["aiming"]


@pytest.mark.parametrize(
    ("sent", "what"), [({"save": "dodge"}, "Agility save"), ({"not_an_action": "on"}, "Agility")]
)
def test_a_check_corrected_into_no_action_loses_its_penalty_and_frees_the_action(group, dice, sent, what):
    play(group.gm, "start_fight")
    play(group.ana, "declare", group.mira, actions=2)
    dice(1, 1)
    entry = roll(group, group.ana, group.mira, "Agility")
    play(group.gm, "correct", entry, **sent)
    assert (result(entry).total, entry.what) == (4, what)
    assert "cancelled" not in board(group.ben)
    for _ in range(2):
        dice(4, 4)
        assert modifiers(roll(group, group.ana, group.mira, "Sword"))["2 actions this round"] == -2


def test_damage_has_the_conditions_of_its_hit(group, dice):
    sword = Weapon.objects.create(
        character=group.mira, skill=group.skills["Sword"], name="Sabre", formula="2d6"
    )
    dice(5, 5, 2, 6)
    hit = roll(group, group.ana, group.mira, "Sword")
    play(group.gm, "condition", group.mira, "stunned")
    assert result(play(group.ana, "damage", group.mira, sword, hit)).total == 8


def test_a_voided_attempts_tries_count_for_nothing(group, dice):
    dice(2, 3, 4)  # A threshold of 5.
    lock = call(group, "Pick Locks", mode="obstacle", target=30)
    first = play(group.ana, "answer", lock, group.mira, tries=3)
    play(group.ana, "answer", lock, group.mira)
    play(group.gm, "void", first)
    assert modifiers(play(group.ana, "answer", lock, group.mira))["2 tries"] == 2


def test_another_characters_prompt_counts_the_remembered_dice(group, dice):
    door = call(group, "Climb", mode="obstacle", target=99, one_try="on", auto_success="False")
    dice(4, 5)
    play(group.ana, "answer", door, group.mira)
    assert "Same dice: 3. You need 99." in board(group.ben)


def test_the_gm_lets_someone_else_try_the_same_dice(group, dice):
    dice(2, 3, 4)
    lock = call(group, "Pick Locks", group.mira, mode="obstacle", target=30)
    play(group.ana, "answer", lock, group.mira)
    assert "was not asked" in refused(group.ben, "answer", lock, group.tam)
    assert "Let Tam try +3" in board(group.gm)
    assert "Let Guard try" not in board(group.gm)
    assert [tap(each, "let_try", lock, group.tam).status_code for each in (group.ben, group.outsider)] == [
        403,
        404,
    ]
    assert "needs training" in refused(group.gm, "let_try", lock, group.guard)
    for _ in range(2):
        play(group.gm, "let_try", lock, group.tam)
    assert faces(play(group.ben, "answer", lock, group.tam)) == [3, 4]
    refused(group.gm, "let_try", call(group, "Climb", group.mira), group.tam)


@pytest.mark.parametrize("fate", ["retired", "deleted"])
@pytest.mark.parametrize(("mode", "outcome"), [("contest", "Spot: Guard wins"), ("sneak", "Spot: noticed!")])
def test_a_revealed_outcome_outlives_those_who_rolled(group, dice, fate, mode, outcome):
    who = [group.mira, group.guard] if mode == "contest" else [group.mira]
    asked = call(
        group, "Spot", *who, mode=mode, observer_skill=group.skills["Spot"].pk, observers=group.guard.pk
    )
    dice(2, 2, 7, 7)
    entry = play(group.ana, "answer", asked, group.mira)
    first = play(group.gm, "reveal_call", asked)
    if fate == "deleted":
        group.guard.delete()
    else:
        group.guard.retired = True
        group.guard.save()
    play(group.gm, "reveal", newest(kind="check"))
    assert not fresh(first).voided
    play(group.gm, "correct", entry, flat=1)
    assert newest(kind="contest").what == outcome


def test_a_strength_target_that_the_gm_hides_is_never_shown(group):
    hidden = {"target": 7, "hidden_target": "on"}
    levels = challenge(group, "Climb", mode="levels")
    assert tap(group.gm, "new_call", "strength", challenge=levels.pk, **hidden).status_code == 422
    lift = call(group, mode="strength", challenge=challenge(group, "Climb").pk, **hidden)
    play(group.ana, "roll_strength", lift, group.mira)
    assert "vs 7" not in log(group.ana)


@pytest.mark.parametrize("form", ["new_call", "new_challenge"])
def test_unticking_everyone_does_not_mean_the_whole_party(group, form):
    climb = group.skills["Climb"].pk
    data = {"subject": climb, "skills": climb, "name": "The wall", "difficulty": 11, "all_fields": "on"}
    response = tap(group.gm, form, *["check"] * (form == "new_call"), **data)
    assert (response.status_code, "Pick at least one." in text(response)) == (422, True)


def test_a_challenge_that_one_failure_would_leave_without_a_legal_skill_is_refused(group):
    data = {"skills": group.skills["Climb"].pk, "name": "The wall", "difficulty": 11, "goal": 1}
    assert "allow at least two" in text(tap(group.gm, "new_challenge", no_repeat="on", **data))


def test_editing_a_running_challenge_counts_its_attempts_again(group, dice):
    chase = challenge(group, "Climb", goal=3)
    dice(6, 6)
    play(group.ana, "attempt", chase, group.mira, group.skills["Climb"])
    data = {"name": "The chase", "skills": group.skills["Spot"].pk, "difficulty": 19}
    play(group.gm, "edit_challenge", chase, goal=2, **data)
    assert "1 of 2" in board(group.ben)
    assert play(group.gm, "edit_challenge", chase, goal=1, **data).what == "Challenge won: The chase"


def test_a_call_follows_a_character_to_their_new_player(group):
    asked = call(group, "Climb", group.mira, audience="private")
    group.mira.player = group.ben.member
    group.mira.save()
    assert tap(group.ana, "answer", asked, group.mira).status_code == 404
    play(group.ben, "answer", asked, group.mira)
    assert ("Climb" in log(group.ben), log(group.ana)) == (True, "")


def test_real_dice_are_asked_for_only_as_each_step_needs_them(group):
    def by_hand(person, name, *args, shown, **data):
        pad = soup(tap(person, name, *args, hand="on", **data))
        assert [legend.text.split()[-1] for legend in pad.select("legend")] == [die for die, _ in shown]
        entered = {f"face-{place}": face for place, (_, face) in enumerate(shown, 1)}
        return play(person, name, *args, hand="on", **data, **entered)

    group.campaign.real_dice = True
    group.campaign.save()
    lock = call(group, "Pick Locks", mode="obstacle", target=40)
    entry = by_hand(group.ana, "answer", lock, group.mira, shown=[("d8", 3), ("d8", 4)])
    by_hand(group.ana, "late_hero", entry, shown=[("d10", 9)])
    by_hand(group.gm, "correct", entry, shown=[("d8", 6)], target=40, advantage=1)
    assert (faces(entry), entry.faces) == ([3, 4, 6, 9], "h8:3 h8:4 h10:9 h8:6")
    assert faces(play(group.gm, "answer", lock, group.tam, hand="on", advantage=1)) == [3, 4, 6]
