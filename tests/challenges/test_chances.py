"""The form's chances cost a bounded amount, however many take part."""

from functools import partial

import pytest

from rolls.challenges import chances
from rolls.rules.challenge_odds import Budget
from tests.moves import text


@pytest.fixture
def worked_out(monkeypatch):
    """The names of the characters whose checks were planned."""
    names, levels = [], chances._levels
    monkeypatch.setattr(chances, "_levels", lambda *given: names.append(given[1].name) or levels(*given))
    return names


def preview(group, *npcs):
    terms = {"skills": group.skills["Spot"].pk, "difficulty": 11, "goal": 2, "max_failures": 1}
    return text(group.gm.get("new_challenge", preview="odds", who=["all", *(n.pk for n in npcs)], **terms))


def test_equal_sheets_are_worked_out_once(group, worked_out):
    npc = partial(group.add_character, scores=[-1, 2, 3, 1], levels={"Spot": 1}, is_npc=True)
    shown = preview(group, npc("Orc 1"), npc("Orc 2"), npc("Orc 3", conditions=["slowed"]))
    assert "Orc 1 31.6% Orc 2 31.6%" in shown
    assert sorted(worked_out) == ["Mira", "Orc 1", "Orc 3", "Tam"]


def test_all_share_one_budget_and_the_party_comes_first(group, worked_out, monkeypatch):
    monkeypatch.setattr(chances, "Budget", partial(Budget, 1000))
    shown = preview(group, group.guard)
    assert "Mira 31.6%" in shown and "Guard Too long to work out" in shown
    assert worked_out == ["Mira", "Tam"]
