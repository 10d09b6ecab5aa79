"""Wherever a player meets a skill, it says what it is for and what being untrained costs."""

import pytest

from campaigns.skills.catalog import catalog_changed
from tests.group import Group
from tests.moves import call
from tests.pages import soup, words

ONE_DIE = "Untrained: one die, not two."


def tiles(response, where):
    return {tile.span.text: words(tile) for tile in soup(response).select(f"{where} .tile:has(span)")}


def odds_line(response):
    return words(soup(response).select_one("#odds"))


@pytest.mark.parametrize(
    ("ruleset", "tile", "sentence", "on_sheet"),
    [
        ("2d8", "Brawling −1 1 die", ONE_DIE, "1 die"),
        ("d20", "Brawling −6 includes −5", "Includes −5 for being unskilled.", "unskilled −5"),
    ],
)
def test_only_an_untrained_skill_shows_the_handicap(db, ruleset, tile, sentence, on_sheet):
    group = Group(ruleset)
    ana, mira, skills = group.ana, group.mira, group.skills
    for shown in (tiles(ana.get("table"), "#skills"), tiles(ana.get("pad", mira), "")):
        assert (shown["Brawling"], shown["Spot"], shown["Agility"]) == (tile, "Spot +2", "Agility +2")
    assert sentence in odds_line(ana.get("roll", mira, skills["Brawling"]))
    assert sentence not in odds_line(ana.get("roll", mira, skills["Spot"]))
    notes = soup(ana.get("sheet", mira)).select(".skills-to-add button")
    assert {each.bdi.text: each["data-at-zero"] for each in notes} == {
        "Brawling": on_sheet,
        "Dagger": "needs training",
    }


def test_a_related_skill_still_rolls_one_die(group):
    assert tiles(group.ana.get("table"), "#skills")["Dagger"] == "Dagger +5 1 die"


def test_a_save_keeps_both_dice_and_says_nothing_of_training(group):
    save = call(group, "Brawling", group.mira, save="save")
    line = odds_line(group.ana.get("answer", save, group.mira))
    assert "2d8" in line
    assert ONE_DIE not in line


@pytest.mark.parametrize(("penalty", "said"), [(2, ["−2 for being unskilled."]), (0, [])])
def test_the_roll_form_gives_the_penalty_that_the_call_set(d20_group, penalty, said):
    asked = call(d20_group, "Brawling", d20_group.mira, unskilled_penalty=penalty)
    line = odds_line(d20_group.ana.get("answer", asked, d20_group.mira))
    assert line.split("Includes ")[1:] == said


def test_a_description_is_on_the_pad_the_roll_form_and_the_sheet(group):
    group.campaign.skills.filter(name="Climb").update(description="Up <b>or</b> down.")
    catalog_changed(group.campaign)
    for name, *args in (["pad"], ["roll", group.skills["Climb"]], ["sheet"]):
        page = soup(group.ana.get(name, group.mira, *args))
        assert [words(each) for each in page.select(".description")].count("Up <b>or</b> down.") == 1
