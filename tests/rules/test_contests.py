"""Contests in 2d8, where natural outcomes count. The cases cover d20."""

import pytest

from rolls.rules import RULESETS
from rolls.rules.contests import contest_winner, notices
from rolls.rules.dice import RealDice
from tests.rules.inputs import check_2d8


def rolled(total, *faces):
    return RULESETS["2d8"].plan(check_2d8(1, total - 1)).roll(RealDice(faces))


@pytest.mark.parametrize(
    ("entrants", "target", "winner"),
    [
        ([(20, 1, 1), (20, 1, 2), (0, 2, 2)], None, 2),
        ([(20, 1, 1), (20, 1, 2)], None, None),
        ([(0, 8, 8), (9, 4, 4)], None, 1),
        ([(0, 8, 8), (8, 4, 4)], None, None),
        ([(0, 8, 8), (0, 4, 4)], 17, None),
        ([(0, 8, 8), (0, 4, 4)], 16, 0),
    ],
)
def test_highest_wins(entrants, target, winner):
    assert contest_winner([rolled(*each) for each in entrants], target) == winner


@pytest.mark.parametrize(
    ("observer", "actor", "noticed"),
    [
        ((2, 4, 4), (2, 5, 3), True),
        ((1, 4, 4), (2, 5, 3), False),
        ((0, 1, 1), (20, 1, 1), True),
        ((0, 1, 1), (20, 1, 2), True),
        ((20, 1, 2), (0, 2, 2), False),
        ((0, 7, 8), (20, 8, 8), True),
        ((9, 4, 4), (0, 8, 8), True),
    ],
)
def test_observers(observer, actor, noticed):
    assert notices(rolled(*observer), rolled(*actor)) is noticed
