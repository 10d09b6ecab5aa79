import pytest

from rolls.rules import IllegalMove
from rolls.rules.dice import DiceNeeded, RandomDice, RealDice, RememberedDice, pick
from rolls.rules.inputs import Initiative
from rolls.rules.two_d8.ladder import THRESHOLDS
from rolls.rules.values import Die
from tests.rules.inputs import INITIATIVE


def test_random_dice_show_every_face_and_no_other():
    assert set(RandomDice().roll([8] * 1000)) == set(range(1, 9))


@pytest.mark.parametrize("faces", [[], [3], [3, 4, 5]])
def test_real_dice_ask_for_exactly_what_is_needed(faces):
    with pytest.raises(DiceNeeded) as needed:
        RealDice(faces).roll([8, 10])
    assert needed.value.sides == (8, 10)


@pytest.mark.parametrize("face", [0, 9])
def test_real_dice_refuse_a_face_that_is_not_there(face):
    with pytest.raises(IllegalMove, match=f"A d8 has no face {face}"):
        RealDice([face, 9]).roll([8, 10])


@pytest.mark.parametrize(
    ("known", "sides", "fresh", "faces", "new"),
    [
        ([5, 2, 7], [8, 8], [], (5, 2), []),
        ([5], [8, 8, 10], [3, 9], (5, 3, 9), [Die(8, 3), Die(10, 9)]),
        ([5, None, 9], [8, 8, 10], [3], (5, 3, 9), [Die(8, 3)]),
    ],
)
def test_remembered_dice_roll_only_what_is_missing(known, sides, fresh, faces, new):
    dice = RememberedDice(known, RealDice(fresh))
    assert (dice.roll(sides), dice.new) == (faces, new)


def test_corrected_initiative_keeps_each_actions_own_dice():
    assert INITIATIVE.line_up(Initiative(2, {"advantage": 1}), [4, 9]) == [4, None, 9, None]
    assert INITIATIVE.line_up(Initiative(2), [4, 6, 9, 1]) == [4, 9]


def test_a_threshold_is_4_to_11():
    assert [pick(THRESHOLDS, RealDice([face])) for face in (1, 8)] == [4, 11]


def test_a_split_task_gives_each_sharer_one_face_of_the_die():
    assert [pick("abc", RealDice([face])) for face in (1, 2, 3)] == ["a", "b", "c"]
    with pytest.raises(IllegalMove):
        pick("abc", RealDice([4]))
