from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rolls.rules import IllegalMove
from rolls.rules.dice import DiceNeeded, StagedDice
from rolls.rules.notation import MAX_DICE, MAX_RESULT, read, roll


def results(typed, faces):
    source = StagedDice(faces)
    result = roll(read(typed), source).result
    assert source.used == len(faces) == len(result.dice)
    return list(result.totals) or result.total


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
        ("4d6 kh 3", [5, 1, 6, 2], 13),
        ("4d6d1", [5, 1, 6, 2], 13),
        *(
            (typed, [4], 6)
            for typed in ("1W6+2", "1к6+2", "1К6+2", "1д6+2", "１ｄ６　＋２", "!r 1d6+2", "+2+d6")
        ),
        ("(2d6+3)*2", [1, 2], 12),
        ("2+d6×3", [4], 14),
        ("d6/2*3", [5], 6),
        ("10-d6-2", [5], 3),
        ("10-(d6-2)", [5], 7),
        ("(d6-2)/2", [1], -1),
        ("d6-3/2", [1], 0),
        ("d6+-3/2", [1], -1),
        ("-2+d6", [5], 3),
        ("0-d20", [5], -5),
        ("d20/d4", [7, 2], 3),
        ("2d6*10000", [6, 6], 120_000),
        ("d00", [100], 100),
        ("d66", [6, 1], 61),
        ("d066", [60], 60),
        ("2d66", [1, 2, 3, 4], 46),
        ("2d66kh1", [1, 6, 2, 1], 21),
        ("d666>=456", [4, 5, 6], 1),
        ("4dF", [1, 1, 2, 3], -1),
        ("4dFkh2", [1, 1, 2, 3], 1),
        ("4dF<=0", [1, 1, 2, 3], 3),
        ("2d6!+d20", [6, 1, 6, 2, 20], 35),
        ("d20+2d6!", [20, 6, 1, 2], 29),
        ("2d6!kh2", [6, 1, 5], 11),
        ("2d6!dl1", [6, 1, 5], 11),
        ("2d6ro1", [1, 1, 1, 4], 5),
        ("2d6r1", [1, 1, 1, 4, 2], 6),
        ("2d6r2", [1, 2, 5], 6),
        ("2d6ro<=2", [1, 2, 2, 5], 7),
        ("2d6r1-d4r1", [1, 3, 6, 1, 2], 7),
        ("3d6kl1r1", [1, 3, 4, 5], 3),
        ("d6ro1!", [1, 6, 1, 1], 7),
        ("3d6!>=5", [6, 5, 1, 5], 3),
        ("3d6kh2≥3+1", [3, 3, 3], 3),
        ("2 x d6!+1", [6, 2, 3], [9, 4]),
        ("1xd6", [2], 2),
        ("1d20+(1d4>=3)", [9, 3], 10),
        ("(2d6>=5)+(2d8>=5)", [5, 1, 8, 5], 3),
    ],
)
def test_reads_dice_as_people_type_them(typed, faces, total):
    assert results(typed, faces) == total


@pytest.mark.parametrize(
    "label",
    [
        *("dagger", "kick", "Dodge", "wits", "fire damage", "rope", "x-ray", "Klinge", "d’Artagnan", "kö"),
        *("к атаке", "2nd attack", "vs AC 15", "(fire)", "🔥", "Goblin-2", "well – why not?", "İz", "dfence"),
    ],
)
def test_words_are_never_taken_for_dice(label):
    for formula in ("4d6", "d20+5", "4d6kh", "4dF", "d6!", "d%"):
        for gap in (" ", " # ", "#"):
            found = read(f"{formula}{gap}{label}")
            assert (found.text, found.label) == (formula, label)


@pytest.mark.parametrize(
    ("typed", "text", "label"),
    [
        ("1d20+5 adv", "2d20kh1+5", ""),
        ("5+W20 DISADVANTAGE sneak", "5+2d20kl1", "sneak"),
        ("d20+5 adv, to hit", "2d20kh1+5", "to hit"),
        ("2xd20+5 advantage # keep watch", "2x2d20kh1+5", "keep watch"),
        ("d20+5 # adv", "d20+5", "adv"),
        *((f"d20 {words}", "d20", words) for words in ("drop-kick", "best guess", "take the reins")),
        *((f"d20 {word}", "d20", word) for word in ("disarm", "dis-arm", "advance", "innkeeper", "dropkick")),
    ],
)
def test_advantage_as_the_first_word_after_a_lone_d20_rolls_two(typed, text, label):
    formula = read(typed)
    assert (formula.text, formula.label) == (text, label)
    assert formula.tree == read(text).tree


def test_anything_goes_after_a_hash():
    assert read("d8 # +1 sword, 2d6 #2").label == "+1 sword, 2d6 #2"


@pytest.mark.parametrize(
    ("typed", "faces", "total"),
    [("d6!", [6] * 100, 600), ("98d6!+d4", [6] * 99 + [4], 598), ("d6r1", [1] * 100, 1)],
)
def test_added_dice_stop_at_the_limit(typed, faces, total):
    assert results(typed, faces) == total
    assert roll(read(typed), StagedDice(faces)).cut_short


def test_dice_that_come_to_0_divide_nothing():
    with pytest.raises(IllegalMove, match="came to 0"):
        results("d6/dF", [3, 2])


@pytest.mark.parametrize(
    ("faces", "sides", "purposes"),
    [([], (4, 6, 6), ["", "", ""]), ([1, 6, 1], (6, 6), ["extra", "again"]), ([1, 2, 2], (3,), ["fate"])],
)
def test_real_dice_are_asked_for_as_soon_as_they_are_known(faces, sides, purposes):
    with pytest.raises(DiceNeeded) as needed:
        results("d4+2d6r1!+dF", faces)
    assert (needed.value.sides, needed.value.purposes, list(needed.value.entered)) == (sides, purposes, faces)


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
        ("26x4d6", "this has 104"),
        ("51d66", "this has 102"),
        ("0xd6", "at least once"),
        ("(" * 11 + "d6" + ")" * 11, "10 deep"),
        ("d6*99999*99999", "at most 999,999,999"),
        ("d6 " + "a" * 201, "at most 200 characters"),
        *((typed, "divides by 0") for typed in ("d6/0", "d6/(2-2)", "d6/(1/2)", "d6/-00")),
        ("5d10>7", "5d10>=7 for 7 or more, or 5d10>=8 for more than 7"),
        ("5d10<3", "5d10<=3 for 3 or less, or 5d10<=2 for less than 3"),
        ("2d6ro<3", "2d6ro<=3 for 3 or less"),
        ("3d6!>4", "Only a top face can explode, and 3d6! adds.*To count dice instead, write 3d6!>=4 for"),
        ("1d20+1d4>=15", r"leave the comparison out.*write 1d20\+\(1d4>=15\)"),
        *((typed, "read in two ways") for typed in ("5+d20>=15", "d20-d4<=3", "2*(1+d6>=4)", "d4+(1)*d6>=4")),
        ("4d6 drop lowest", "“drop” meant to change the dice.*4d6dl1.*put # before"),
        ("d20+2*d4>=15", r"“d20\+2\*d4>=15” is read.*write d20\+2\*\(d4>=15\)"),
        *((f"4d6 {words}", "4d6dl1") for words in ("drop-lowest", "drop1", "dropped lowest")),
        *((f"4d6 {words}", "4d6kh3") for words in ("keep-highest 3", "keep3", "highest 3", "take the best")),
        ("3d6 reroll1", "3d6ro1"),
        ("d20+5 disadv", "for a lone d20"),
        ("4d6 stats, Keep 3", "4d6kh3"),
        ("2d6 re-roll ones", "3d6ro1"),
        ("3d6 exploding", "3d6!"),
        *(
            (typed, "for a lone d20")
            for typed in (
                "2d20 adv",
                "d20+d4 adv",
                "d8 dis",
                "d20 adv dis",
                "d20 with advantage",
                "d20 (adv)",
            )
        ),
        ("d20 adv +5", "Is “.5” part of the roll"),
        ("+d20", "2d20kh1 for advantage, or d20 for"),
        *((typed, "2d20kl1 for disadvantage, or 0-") for typed in ("-d20", "/r − 1d20+5", "2x-d20")),
        ("6×4d6", "6x4d6 for 6 results"),
        ("8d6 d4", "“d4” after “8d6”.*before another die"),
        ("3d6 x 10", "to multiply"),
        ("d20+5>=15", "straight after them"),
        ("d6*1.5", "whole numbers"),
        ("d8 slashing + 2d6 fire", "Is “2d6 fire” part of the roll"),
        ("d20 attack -1", "Is “-1” part of the roll"),
        ("4d6r7", "no such face"),
        ("d6r<=6", "every face"),
        ("d66!", "don’t explode"),
        ("2d6+", "missing after “2d6.”"),
        ("(2d6", "still open"),
        ("", "missing"),
        ("3d6!!", "“!” after “3d6!”"),
        ("4d6k3k2", "“k2” after “4d6k3”"),
        ("2d6+é+1", "“é.1” after “2d6.”"),
        *((typed, "Can’t read") for typed in ("d", "d6²", "d٣", "fireball", "4k3", "d6)", "d6++1", "d6**2")),
    ],
    ids=lambda value: value[:20],
)
def test_refuses_with_the_reason(typed, reason):
    with pytest.raises(IllegalMove, match=reason):
        read(typed)


class Seeded:
    """Shows a top face or a 1 more often than not, since those add dice."""

    def __init__(self, seed):
        self.random = Random(seed)

    def roll(self, sides):
        return tuple(self.random.choice([1, top, self.random.randint(1, top)]) for top in sides)


PIECES = [*"dW+-*/()k!<x#013٣×a", "d6", "2d8", "d%", "d66", "4dF", "kl", "dl", "r1", "ro", ">=", "999"]
SUFFIXES = st.lists(st.sampled_from(["!", "r1", "ro2", "k1", "dh1", ">=2", " "]), max_size=3, unique=True)
POOLS = st.builds(
    lambda dice, suffixes: dice + "".join(suffixes),
    st.sampled_from(["2d2", "3W6", "30d1000", "2d%", "2d66", "4dF"]),
    SUFFIXES,
)
FORMULAS = st.recursive(
    POOLS | st.sampled_from(["0", "-3", "9999"]),
    lambda inner: st.builds("({}{}{})".format, inner, st.sampled_from("+-*/"), inner),
    max_leaves=4,
)
JUMBLES = st.lists(st.sampled_from([*PIECES, " "]), max_size=8).map("".join)


@settings(max_examples=400)
@given(st.text() | JUMBLES | FORMULAS | FORMULAS.map("3x{}".format), st.integers(0, 99))
def test_anything_is_refused_or_rolled_within_the_limits(typed, seed):
    try:
        formula = read(typed)
        rolled = roll(formula, Seeded(seed))
    except IllegalMove as refusal:
        assert str(refusal).endswith(".")
        return
    result = rolled.result
    assert 1 <= len(result.dice) <= MAX_DICE
    assert all(abs(total) <= MAX_RESULT for total in result.totals or [result.total])
    assert read(formula.text).text == formula.text
    assert roll(read(formula.text), StagedDice([die.face for die in result.dice])) == rolled


@given(st.lists(st.tuples(st.sampled_from("+-*/"), st.integers(1, 20)), max_size=5), st.integers(1, 20))
def test_arithmetic_agrees_with_pythons(steps, face):
    rest = "".join(f"{sign}{number}" for sign, number in steps)
    assert results(f"d20{rest}", [face]) == eval(f"{face}{rest}".replace("/", "//"))
