import pytest

from tests.moves import call, faces, fresh, log, modifiers, play, result, roll, tap, text


def test_a_condition_applies_by_itself_until_the_gm_clears_it(group, dice):
    play(group.gm, "condition", group.mira, "exhausted")
    assert "Exhausted" in text(group.ana.get("table"))
    assert "Mira is exhausted" in log(group.ben)
    dice(5)
    found = modifiers(roll(group, group.ana, group.mira, "Climb", situational=1))
    assert (found["Exhausted"], found["Situational"]) == ("keeps one d8", "+1 has no effect on one die")
    play(group.gm, "condition", group.mira, "exhausted", off="on")
    assert len(faces(roll(group, group.ana, group.mira, "Climb"))) == 2


def test_only_the_gm_switches_one_off_for_a_roll(group):
    play(group.gm, "condition", group.mira, "stunned")
    assert len(faces(roll(group, group.ana, group.mira, "Climb", ignored="stunned"))) == 3
    entry = play(group.ana, "answer", call(group, "Climb", ignored="stunned"), group.mira)
    assert (len(faces(entry)), modifiers(entry)["Stunned"]) == (2, "switched off by the GM")
    assert fresh(group.mira).conditions == ["stunned"]


def test_a_player_may_aim_but_not_shake_off_the_rest(group):
    play(group.ana, "condition", group.mira, "aiming")
    assert tap(group.ana, "condition", group.mira, "stunned", off="on").status_code == 403
    assert tap(group.ben, "condition", group.mira, "aiming").status_code == 403
    assert tap(group.outsider, "condition", group.mira, "aiming").status_code == 404


def test_aiming_ends_with_one_attack_and_a_void_brings_it_back(group):
    play(group.ana, "condition", group.mira, "aiming")
    roll(group, group.ana, group.mira, "Climb")
    roll(group, group.gm, group.mira, "Sword", audience="gm")
    assert fresh(group.mira).conditions == ["aiming"]
    attack = roll(group, group.ana, group.mira, "Sword")
    assert (modifiers(attack)["Aiming"], fresh(group.mira).conditions) == ("1 advantage", [])
    play(group.gm, "void", attack)
    assert fresh(group.mira).conditions == ["aiming"]


@pytest.mark.parametrize(
    ("circumstances", "rolled", "total"),
    [
        (["flanking"], (4, 5), 15),
        (["dodging"], (4, 5, 8), 14),
        (["long_range", "darkness"], (4, 5, 8), 13),
        (["thrust", "concealed"], (4, 5), 14),
    ],
)
def test_circumstances_belong_to_one_roll(group, dice, circumstances, rolled, total):
    dice(*rolled)
    assert result(roll(group, group.ana, group.mira, "Sword", circumstances=circumstances)).total == total


def test_an_npcs_condition_is_the_gms_secret(group):
    play(group.gm, "condition", group.guard, "stunned")
    assert "Guard is stunned" in log(group.gm)
    assert log(group.ana) == ""


def test_tactics_helps_the_party_alone_until_it_ends(group):
    assert tap(group.ana, "tactics", number=5).status_code == 403
    play(group.gm, "tactics", number=2)
    assert modifiers(roll(group, group.ana, group.mira, "Climb"))["Tactics"] == 2
    assert "Tactics" not in modifiers(roll(group, group.gm, group.guard, "Climb"))
    play(group.gm, "tactics", number=0)
    assert "Tactics" not in modifiers(roll(group, group.ana, group.mira, "Climb"))
