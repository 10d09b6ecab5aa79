from random import Random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.skills.catalog import catalog_changed
from rolls.play.visit import Visit
from rolls.rules import RULESETS
from rolls.wording import signed
from tests.group import Group
from tests.pages import words
from tests.reference.pages import matrix, soup


def crowd(group, characters, skills):
    random, attributes = Random(1), list(group.attributes)
    for number in range(skills):
        group.add_skill(f"Skill {number}", random.choice(attributes), random.choice([None, *attributes]))
    for number in range(characters):
        levels = {name: random.randrange(9) for name in random.sample(list(group.skills), 6)}
        scores = [random.randint(-2, 3) for _ in attributes]
        group.add_character(f"Hero {number}", scores, levels, player=group.ben.member)


def test_shows_totals_and_ranks(group):
    response = group.ana.get("party")
    grid = matrix(response)
    assert grid["Pick Locks"] == {"Mira": "+7●●", "Tam": "+3●"}
    assert grid["Climb"] == {"Mira": "+3●", "Tam": "−1"}
    assert grid["Strength"] == {"Mira": "−1", "Tam": "+2"}
    assert {pips.text: pips["title"] for pips in soup(response).select("td i")} == {
        "●": "apprentice",
        "●●": "journeyman",
    }


@pytest.mark.parametrize("ruleset", RULESETS)
def test_every_cell_is_the_total_that_a_roll_would_use(db, ruleset):
    group = Group(ruleset)
    crowd(group, 12, 20)
    visit = Visit(group.gm.member)
    party = group.campaign.characters.filter(is_npc=False)
    shown = {
        name: {who: cell.rstrip("●") for who, cell in row.items()}
        for name, row in matrix(group.gm.get("party")).items()
    }
    assert shown == {
        name: {each.name: signed(visit.total(each, subject)) for each in party}
        for name, subject in (group.attributes | group.skills).items()
    }


def test_ones_own_characters_come_first_and_alone_lead_to_a_sheet(group):
    response = group.ben.get("party")
    assert list(matrix(response)["Spot"]) == ["Tam", "Mira"]
    assert [words(link) for link in soup(response).select("thead a")] == ["Tam"]
    assert [words(link) for link in soup(group.gm.get("party")).select("thead a")] == ["Mira", "Tam"]


def test_only_the_gm_sees_npcs(group):
    assert matrix(group.gm.get("party", show="npcs"))["Sword"] == {"Guard": "+3●"}
    assert "Guard" not in group.ana.get("party", show="npcs").text
    assert group.outsider.get("party").status_code == 404


def test_a_player_learns_nothing_of_npcs_or_of_others_points_and_conditions(group):
    before = soup(group.ana.get("party")).main
    group.tam.hero_points, group.tam.conditions = 7, ["stunned"]
    group.tam.save()
    group.add_character("Assassin", [0, 3, 3, 1], {"Sneak": 9}, is_npc=True, player=group.ana.member)
    assert soup(group.ana.get("party")).main == before


def test_leaves_out_what_is_retired(group):
    for row in (group.tam, group.skills["Sneak"]):
        row.retired = True
        row.save()
    catalog_changed(group.campaign)
    grid = matrix(group.gm.get("party"))
    assert "Sneak" not in grid
    assert list(grid["Spot"]) == ["Mira"]


def test_with_nobody_it_says_what_to_do(group):
    group.campaign.characters.all().delete()
    assert "Make a character" in soup(group.ana.get("party")).select_one(".empty").text


def test_names_stay_text(group):
    group.add_skill("<b>Juggle</b>", "Agility")
    group.add_character("<i>Zed</i>", [0, 0, 0, 0], {})
    assert matrix(group.gm.get("party"))["<b>Juggle</b>"]["<i>Zed</i>"] == "+0"


def test_a_great_crowd_comes_in_pages(group):
    crowd(group, 50, 0)
    assert len(matrix(group.gm.get("party", page="x"))["Spot"]) == 50
    assert list(matrix(group.gm.get("party", page=2))["Spot"]) == ["Mira", "Tam"]


@pytest.mark.parametrize("name", ["party", "odds"])
def test_queries_stay_flat(group, name):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            assert matrix(group.gm.get(name, subject=group.skills["Dagger"].pk))
        return len(captured)

    few = queries()
    crowd(group, 20, 30)
    assert queries() <= few
