import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rolls.rules import IllegalMove
from rolls.rules.dice import RandomDice, RealDice
from rolls.rules.notation import MAX_DICE, FreeRoll, tidy


@pytest.mark.parametrize(
    ("typed", "faces", "total"),
    [
        ("3d6+2", [1, 2, 3], 8),
        (" 3D6 + 2 ", [1, 2, 3], 8),
        ("3 d 6\u00a0+\t2", [1, 2, 3], 8),
        ("/r d20", [7], 7),
        ("/roll 1d20 + -2", [7], 5),
        ("d20 − 1 – 1 — 1", [7], 4),
        ("2+d4", [3], 5),
        ("d%", [100], 100),
        ("4d6kh3", [5, 1, 6, 2], 13),
        ("4d6k3", [5, 1, 6, 2], 13),
        ("4d6dl", [5, 1, 6, 2], 13),
        ("2d20kl", [17, 4], 4),
        ("3d8dh1", [8, 8, 2], 10),
        ("2d8-d4", [1, 1, 4], -2),
    ],
)
def test_reads_dice_as_people_type_them(typed, faces, total):
    assert FreeRoll(tidy(typed)).roll(RealDice(faces)).total == total


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("10000000d1000000", "2 to 1000 sides, and one roll at most 100 dice"),
        ("60d6+41d6", "at most 100 dice"),
        ("d1", "2 to 1000 sides"),
        ("d6+10000", "at most 9999"),
        ("d6" + "+1" * 5000, "at most 60 characters"),
        ("2d6 3", "between the parts"),
        ("7", "no dice"),
        ("0d6", "at least one die"),
        ("2d6kh3", "no more than it rolls"),
        *((typed, "not a roll") for typed in ("", "d", "2d6+", "8d6 d4", "2d6*2", "d6²", "fireball")),
    ],
    ids=lambda value: value[:20],
)
def test_refuses_with_the_reason(typed, reason):
    with pytest.raises(IllegalMove, match=reason):
        tidy(typed)


PIECES = st.sampled_from(["d", "d6", "2d8", "d%", "+", "-", " ", "kh", "kl", "dl", "0", "1", "3", "999", "٣"])


@settings(max_examples=300)
@given(st.text() | st.lists(PIECES, max_size=8).map("".join))
def test_anything_is_rolled_or_refused(typed):
    try:
        formula = tidy(typed)
    except IllegalMove as refusal:
        assert str(refusal)
    else:
        assert tidy(formula) == formula
        assert 1 <= len(FreeRoll(formula).roll(RandomDice()).dice) <= MAX_DICE
