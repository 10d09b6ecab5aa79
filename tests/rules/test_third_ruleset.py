"""A ruleset is one rules module, its form and its starter data. Nothing else changes for `roll_high`."""

import re

import pytest
from msgspec.structs import replace

from campaigns.models import Weapon
from campaigns.starters import starters
from rolls.play.forms.rulesets import FORMS
from rolls.rules import RULESETS
from tests.group import Group
from tests.moves import board, call, challenge, fresh, modifiers, newest, play, result, roll, text
from tests.rules.roll_high import RollHigh, RollHighForm
from tests.transfer.helpers import exported, open_every_page, rows_of, send_campaign


@pytest.fixture
def group(db, monkeypatch):
    monkeypatch.setitem(RULESETS, RollHigh.name, RollHigh())
    monkeypatch.setitem(FORMS, RollHigh.name, RollHighForm())
    monkeypatch.setitem(starters(), RollHigh.name, replace(starters()["2d8"], name="Roll High"))
    return Group(RollHigh.name)


def checks(group, dice):
    dice(6)
    entry = roll(group, group.ana, group.mira, "Climb", difficulty=11, luck=2)
    assert (result(entry).total, entry.outcome) == (10, "failure")
    play(group.gm, "correct", entry, difficulty=11, luck=3)
    assert fresh(entry).outcome == "success"
    call(group, "Climb", difficulty=11, luck=1)
    assert "Luck +1 Roll Climb 55%" in board(group.ben)
    chase = challenge(group, "Climb", goal=1)
    dice(18)
    play(group.ben, "attempt", chase, group.tam, group.skills["Climb"])
    assert fresh(chase).state == "won"


def a_fight(group, dice):
    sabre = Weapon.objects.create(
        character=group.mira, skill=group.skills["Sword"], name="Sabre", formula="1d6+1"
    )
    play(group.gm, "start_fight")
    dice(12, 3, 1, 20, 4, 5)
    initiative = play(group.ana, "declare", group.mira, actions=2)
    play(group.gm, "correct", initiative, luck=1)
    assert result(initiative).totals == (13, 4)
    # Here a mishap cancels no action.
    roll(group, group.ana, group.mira, "Sword", difficulty=11)
    hit = roll(group, group.ana, group.mira, "Sword", difficulty=11)
    damage = play(group.ana, "damage", group.mira, sabre, hit)
    play(group.gm, "correct", damage, luck=2)
    assert result(damage).total == 12
    for words in (
        "A 20 is a triumph.",
        "A 1 is a mishap.",
        "A d12 for each action.",
        "Triumph: twice the dice",
    ):
        assert words in text(group.ben.get("history"))


def teamwork(group, dice):
    gate = call(group, mode="strength", target=5)
    assert "Roll for the group 50%" in board(group.ana)
    dice(4)
    assert play(group.ana, "roll_strength", gate, group.mira).outcome == "success"
    dice(1, 1, 9)
    search = call(group, "Spot", mode="split", target=11)
    assert modifiers(play(group.ana, "answer", search, group.mira))["Many eyes"] == 3
    dice(2, 5)
    door = call(group, "Climb", group.mira, mode="obstacle", target=12)
    play(group.ben, "help", door, group.tam)
    play(group.ana, "answer", door, group.mira)
    assert "Try again 50%" in board(group.ana)
    assert "Same dice: 8, or 13 at best. You need 12." in board(group.ana)


@pytest.mark.parametrize("evening", [checks, a_fight, teamwork])
def test_it_plays_in_its_own_words_and_its_export_comes_back(group, dice, evening):
    evening(group, dice)
    pages = [group.gm.get(name) for name in ("table", "party", "odds", "rules", "history", "statistics")]
    pages.append(group.gm.get("recap", newest().session))
    assert [page.status_code for page in pages] == [200] * len(pages)
    assert (
        re.findall(r"(?i)fluke|bodge|2d8 |two 8s|d10\b", " ".join(map(text, pages)).replace("in 2d8", ""))
        == []
    )

    copy = send_campaign(group.gm, exported(group.campaign)).campaign
    assert rows_of(copy) == rows_of(group.campaign)
    open_every_page(group.gm, copy)


@pytest.mark.parametrize("name", RULESETS)
def test_a_rulesets_sheets_have_what_its_rules_use(name):
    has, ruleset = starters()[name].has, RULESETS[name]
    assert (has.hero_points, has.weapons, has.groups) == (
        ruleset.hero_points,
        ruleset.damage is not None,
        ruleset.related_skills,
    )
