from fractions import Fraction
from functools import cache
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rolls.rules import RULESETS
from rolls.rules.challenge_odds import Budget, win_chance
from rolls.rules.challenges import ChallengeRules, Standing
from tests.rules.inputs import check_2d8


def levels_at(total, target=11):
    return RULESETS["2d8"].plan(check_2d8(level=1, primary=total - 1, target=target)).levels()


def searched(rules, levels, attempts):
    """The best chance within so many attempts, by trying every skill at every turn."""

    @cache
    def chance(progress, failures, state, last_skill, left):
        standing = Standing(progress, failures, state, last_skill)
        if state != "pending" or not left:
            return Fraction(state == "won")
        allowed = [skill for skill in levels if not rules.refusal(standing, skill)]
        return max((attempt(standing, skill, left) for skill in allowed), default=0)

    def attempt(standing, skill, left):
        ends = ((rules.after(standing, skill, level), odds) for level, odds in levels[skill].items())
        return sum(odds * chance(s.progress, s.failures, s.state, s.last_skill, left - 1) for s, odds in ends)

    return chance(0, 0, "pending", None, attempts)


def parties(faces):
    dice = st.lists(st.lists(faces, min_size=2, max_size=5).filter(any), min_size=1, max_size=4)
    return dice.map(
        lambda dice: {
            str(index): {face: Fraction(die.count(face), len(die)) for face in die}
            for index, die in enumerate(dice)
        }
    )


RULES = st.builds(
    ChallengeRules,
    mode=st.sampled_from(["successes", "levels"]),
    goal=st.integers(1, 4),
    max_failures=st.integers(1, 3),
    no_repeat=st.booleans(),
    setbacks=st.booleans(),
)


@given(RULES, parties(st.integers(-4, 4).filter(bool)))
def test_equals_a_search_of_every_choice(rules, levels):
    assert win_chance(rules, levels) == searched(rules, levels, rules.goal * rules.max_failures + 3)


@pytest.mark.parametrize(("no_repeat", "setbacks"), list(product([False, True], repeat=2)))
def test_level_zero_successes_may_go_on_without_end(no_repeat, setbacks):
    rules = ChallengeRules("levels", 4, 2, no_repeat, setbacks)
    levels = {
        "Safe": {0: Fraction(1, 2), 1: Fraction(2, 5), -1: Fraction(1, 10)},
        "Bold": {4: Fraction(1, 2), -3: Fraction(1, 2)},
        "Idle": {0: Fraction(2, 3), 2: Fraction(1, 6), -1: Fraction(1, 6)},
    }
    assert 0 <= win_chance(rules, levels) - searched(rules, levels, 70) < 1e-9


def test_two_successes_before_two_failures():
    each = Fraction(9, 16)
    expected = each**2 + 2 * each**2 * (1 - each)
    assert win_chance(ChallengeRules("successes", 2, 2), {"Climb": levels_at(2)}) == expected


@pytest.mark.parametrize(("goal", "expected"), [(1, Fraction(9, 16)), (2, 0)])
def test_a_lone_skill_that_may_not_repeat_gets_one_attempt(goal, expected):
    assert win_chance(ChallengeRules("successes", goal, no_repeat=True), {"Climb": levels_at(2)}) == expected


@pytest.mark.parametrize(
    ("rules", "tops", "expected"),
    [
        (ChallengeRules("successes", 100), [0], 1),
        (ChallengeRules("successes", 1), [-1], 0),
        (ChallengeRules("levels", 1), [0], 0),
        (ChallengeRules("levels", 9, no_repeat=True), [2, -2], 1),
        (ChallengeRules("levels", 9, no_repeat=True, setbacks=True), [2, -2], 0),
        (ChallengeRules("levels", 2, no_repeat=True, setbacks=True), [2, -2], 1),
        (ChallengeRules("levels", 9, no_repeat=True, setbacks=True), [2, -1], 1),
        (ChallengeRules("levels", 9), [], 0),
    ],
)
def test_without_a_failure_limit_it_is_sure_or_hopeless(rules, tops, expected):
    levels = {str(top): {top: Fraction(1, 8), -9: Fraction(7, 8)} for top in tops}
    assert win_chance(rules, levels) == expected


def test_weaker_skills_change_nothing_where_the_best_may_repeat():
    rules = ChallengeRules("levels", 100, 20, setbacks=True)
    levels = {str(total): levels_at(total) for total in range(-22, 8)}
    assert win_chance(rules, levels) == win_chance(rules, {"best": levels_at(7)}) > 0


def test_gives_up_past_its_size():
    rules = ChallengeRules("levels", 100, 20, no_repeat=True, setbacks=True)
    assert win_chance(rules, {str(total): levels_at(total) for total in range(30)}) is None


def test_chances_that_share_a_budget_use_it_up():
    rules, levels, budget = ChallengeRules("successes", 10, 5), {"Climb": levels_at(2)}, Budget(1000)
    assert [win_chance(rules, levels, budget) for _ in range(2)] == [win_chance(rules, levels), None]
