"""Modifiers that are dice: how they are read and written, and that the odds count them exactly."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from rolls.rules import RULESETS, IllegalMove
from rolls.rules.dice import RealDice
from rolls.rules.forecast import forecast
from rolls.rules.inputs import Damage
from rolls.rules.modifiers import add_options, read_modifier
from rolls.rules.values import BODGES, CRITICALS, SUCCESSES, Modifier
from tests.rules.inputs import check_2d8, check_d20, extra_dice


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        (2, 2),
        ("", 0),
        (" −2 ", -2),
        ("3-1", 2),
        ("d4", "+1d4"),
        ("-1d4+1", "-1d4+1"),
        ("2 + 1W6 - 2D4", "+1d6-2d4+2"),
    ],
)
def test_a_modifier_is_stored_as_a_number_or_in_its_usual_spelling(typed, stored):
    assert read_modifier(typed).stored == stored
    assert read_modifier(stored) == read_modifier(typed)


@pytest.mark.parametrize(
    "typed",
    ["x", "1d", "1d4+", "--1", "1 2", "1.5", "2*1d4", "2d4kh1", "1d4!", "4dF", "0d4", "1d4 bless", "9" * 61],
)
def test_anything_but_a_sum_of_numbers_and_plain_dice_is_refused(typed):
    with pytest.raises(IllegalMove):
        read_modifier(typed)


def test_options_add_up_with_their_dice():
    added = add_options({"flat": "+1d4", "advantage": 1}, {"flat": -2, "advantage": 1}, {"flat": "-1d6"})
    assert added == {"flat": "+1d4-1d6-2", "advantage": 2}


@pytest.mark.parametrize(
    ("ruleset", "check", "sides"),
    [
        ("2d8", check_2d8(1, 0, 13, extra=[[1, 4], [-1, 6]]), [8, 8, 4, 6]),
        ("2d8", check_2d8(1, 0, 21, hero=True, auto_success=False, extra=[[1, 6]]), [8, 8, 10, 6]),
        ("2d8", check_2d8(0, 0, 3, disadvantage=1, flat="-2d4"), [8, 8, 4, 4]),
        ("d20", check_d20(1, 0, 12, house={"criticals": "degrees"}, extra=[[1, 20], [-1, 20]]), [20, 20, 20]),
        ("d20", check_d20(1, 0, 25, house={"criticals": "always"}, flat="+2d6+1"), [20, 6, 6]),
    ],
)
def test_the_odds_are_those_of_rolling_every_face(ruleset, check, sides):
    plan = RULESETS[ruleset].plan(check)
    results = [plan.roll(RealDice(faces)) for faces in product(*(range(1, each + 1) for each in sides))]
    for outcomes in (SUCCESSES, CRITICALS, BODGES):
        assert plan.chance(of=outcomes) == Fraction(
            sum(each.outcome in outcomes for each in results), len(results)
        )
    levels = Counter(each.level for each in results)
    assert plan.levels() == {level: Fraction(count, len(results)) for level, count in levels.items()}


def test_the_chance_stays_exact_at_the_limit():
    only_top_faces = RULESETS["d20"].plan(check_d20(1, -1, 220, extra=[[10, 20]]))
    assert only_top_faces.chance() == Fraction(1, 20**11)


def test_a_try_on_remembered_dice_reaches_as_far_as_its_extra_dice():
    ahead = forecast(RULESETS["2d8"], check_2d8(1, 0, 13, extra=[[1, 4], [-1, 2]]), known=(4, 5))
    assert [each.total for each in ahead.reach()] == [9, 13]
    assert ahead.chance() == Fraction(1, 8)


@pytest.mark.parametrize(
    ("ruleset", "own", "more", "written"),
    [
        ("2d8", (3, 6, 2), {}, "3d6kh2+1d4+2"),
        ("2d8", (1, 8), {"options": {"disadvantage": 1}}, "(1d8+1d4+2)/2"),
        ("2d8", (1, 8), {"critical": True}, "14"),
        ("2d8", (0, 0), {"options": {"advantage": 1}}, "1d4+2"),
        ("d20", (1, 8), {"critical": True, "options": {"flat": "+1d6-1"}}, "2d8+2d4+2d6+1"),
        ("d20", (1, 8), {"critical": True, "house": {"criticals": "degrees"}}, "(1d8+1d4+2)×2"),
    ],
)
def test_a_damage_formula_shows_the_extras(ruleset, own, more, written):
    damage = Damage(*own, extras=(Modifier("Strength", 2),), extra_dice=extra_dice([[1, 4]]), **more)
    assert RULESETS[ruleset].damage.formula(damage) == written


@pytest.mark.parametrize("ruleset", RULESETS)
@pytest.mark.parametrize(
    "more", [{}, {"critical": True}, {"options": {"advantage": 1}}, {"options": {"disadvantage": 1}}]
)
def test_flat_damage_rolls_no_dice(ruleset, more):
    rules, damage = RULESETS[ruleset].damage, Damage(0, 0, bonus=1, **more)
    result = rules.roll(damage, RealDice([]))
    assert (result.dice, result.total, rules.formula(damage)) == ((), 1, "1")
