"""A ruleset is one rules module, its form and its starter data: here is 3d6, and nothing else changes."""

from dataclasses import dataclass

import pytest

from campaigns.starters import starters
from rolls.play.forms.fields import number
from rolls.play.forms.rulesets import FORMS
from rolls.rules import RULESETS
from rolls.rules.checks import Plan, Throw
from rolls.rules.ruleset import Difficulty
from rolls.rules.values import Modifier, reached
from tests.group import Group
from tests.moves import board, call, challenge, fresh, play, result, roll


@dataclass(frozen=True)
class Options:
    luck: int = 0


@dataclass(frozen=True)
class House:
    pass


class ThreeD6:
    key = "3d6"
    features = frozenset()
    difficulties = (Difficulty(11, "Even"),)
    conditions = {}
    options_type = Options
    house_type = House

    def total(self, aptitude, house):
        return aptitude.level

    def rank(self, level):
        return "adept" if level else "novice"

    def can_help(self, aptitude):
        return False

    def describe(self, options, *, with_target):
        return [f"Luck {luck}" for luck in options.values()]

    def plan(self, check):
        modifiers = (Modifier("Level", check.aptitude.level), Modifier("Luck", Options(**check.options).luck))
        return Plan(
            Throw(3, 6, 3), lambda kept, _, needed: reached(sum(kept), needed), modifiers, check.target
        )


class ThreeD6Form:
    everyday = ("luck",)
    against_observers = {}

    def fields(self, occasion):
        return {"luck": number("Luck", 0, 3)} if occasion.sets_modifiers else {}


@pytest.fixture
def group(db, monkeypatch):
    monkeypatch.setitem(RULESETS, "3d6", ThreeD6())
    monkeypatch.setitem(FORMS, "3d6", ThreeD6Form())
    monkeypatch.setitem(starters(), "3d6", starters()["d20"])
    return Group("3d6")


def test_it_plays(group, dice):
    dice(1, 2, 3)
    entry = roll(group, group.ana, group.mira, "Climb", difficulty=11, luck=2)
    assert (result(entry).total, entry.outcome) == (10, "failure")
    play(group.gm, "correct", entry, difficulty=11, luck=3)
    assert fresh(entry).outcome == "success"

    call(group, "Climb", difficulty=11, luck=1)
    assert "Luck 1 Roll Climb 62.5%" in board(group.ben)
    chase = challenge(group, "Climb", goal=1)
    dice(6, 6, 6)
    play(group.ben, "attempt", chase, group.tam, group.skills["Climb"])
    assert fresh(chase).state == "won"
    for page in ("table", "party", "odds", "rules", "history", "statistics"):
        assert group.gm.get(page).status_code == 200
