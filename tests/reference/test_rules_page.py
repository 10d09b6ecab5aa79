import pytest

from rolls.rules import RULESETS
from rolls.rules.d20.options import PERCEPTION
from rolls.wording import signed
from tests.group import Group
from tests.house_rules import play_with
from tests.pages import words
from tests.reference.pages import matrix, soup


def test_is_for_members(group, client):
    assert group.ana.get("rules").status_code == 200
    assert group.outsider.get("rules").status_code == 404
    assert client.get(group.ana.url("rules")).status_code == 302


@pytest.mark.parametrize("ruleset", RULESETS)
def test_every_ruleset_has_a_page_whose_contents_lead_somewhere(db, ruleset):
    page = soup(Group(ruleset).ana.get("rules"))
    ids = [each["id"] for each in page.select("[id]")]
    assert len(ids) == len(set(ids))
    assert {link["href"][1:] for link in page.select(".contents a")} | {"checks", "free-rolls"} <= set(ids)
    assert page.select("section mark")


@pytest.mark.parametrize("name", ["2d8", "d20"])
def test_has_every_section_that_cards_link_to(db, name):
    page, ruleset = soup(Group(name).ana.get("rules")), RULESETS[name]
    parts = filter(None, [*ruleset.naturals.values(), ruleset.initiative, ruleset.damage, ruleset.strength])
    assert [each.rule.anchor for each in parts if not page.find(id=each.rule.anchor)] == []
    assert ("Battle-Axe" in page.text) == (name == "2d8")


@pytest.mark.parametrize(
    ("house", "expected"),
    [
        ({}, "95.3% 76.6% 56.3% 43.8% 23.4% 4.7% 4.7% 0%"),
        ({"automatics": False}, "98.4% 76.6% 56.3% 43.8% 23.4% 4.7% 1.6% 0%"),
    ],
)
def test_odds_follow_the_house_rules(group, house, expected):
    group.campaign.house_rules = house
    group.campaign.save()
    assert [row["+2"] for row in matrix(group.ana.get("rules")).values()] == expected.split()


def test_shows_the_house_rules_as_they_stand(group):
    group.campaign.house_rules = {"hero_die": 8, "automatics": False}
    group.campaign.save()
    page = soup(group.ana.get("rules"))
    lines = [words(each) for each in page.select("#house-rules .house-rule")]
    assert lines[:2] == ["Hero die: d8 House rule", "Secondary attribute: Half of it counts"]
    assert "Switched off" in page.select_one("#automatic-success + dd").text


def test_only_the_gm_is_offered_a_change(group):
    link = group.gm.url("house_rules")
    assert link in group.gm.get("rules").text
    assert link not in group.ana.get("rules").text


def test_d20_has_its_own_odds_and_nothing_of_2d8(d20_group):
    response = d20_group.ana.get("rules")
    assert matrix(response)["15"]["+4"] == "50%"
    assert not [word for word in ("hero", "bodge", "fluke") if word in soup(response).main.text.lower()]


def test_the_perception_table_is_that_of_the_rules(d20_group):
    rows = soup(d20_group.ana.get("rules")).select("#perception tbody tr")
    shown = [(name.text.split(",")[0], value.text) for name, value in (row("td") for row in rows)]
    assert shown == [(row.label, signed(row.value)) for rows in PERCEPTION.values() for row in rows.values()]


@pytest.mark.parametrize(
    ("ruleset", "untrained"), [("2d8", "only one die"), ("d20", "your total includes −5")]
)
def test_opens_with_a_primer_that_takes_a_minute(db, ruleset, untrained):
    primer = soup(Group(ruleset).ana.get("rules")).main.select_one("section, nav.contents")
    assert primer["id"] == "primer"
    assert untrained in words(primer)
    assert len(words(primer).split()) <= 220


def test_the_primer_follows_the_house_rules(group):
    usual = words(soup(group.ana.get("rules")).select_one("#primer"))
    group.campaign.house_rules = {"hero_die": 8, "automatics": False}
    group.campaign.save()
    changed = words(soup(group.ana.get("rules")).select_one("#primer"))
    for phrase in ("adds a d10", "A 7 and an 8"):
        assert phrase in usual
        assert phrase not in changed
    assert "adds a d8" in changed


@pytest.mark.parametrize(
    ("criticals", "primer", "rule"),
    [
        ("none", "A 1 or a 20 is only a number.", "There are none"),
        ("always", "a 1 fails on any check.", "On any check, a kept 20"),
        ("attacks", "a 1 fails on any attack.", "On any attack, a kept 20"),
        ("degrees", "Ten over or under the target is critical.", "There are four degrees"),
    ],
)
def test_d20s_page_follows_its_house_rules(d20_group, criticals, primer, rule):
    page = soup(play_with(d20_group, criticals=criticals, advantage=True, unskilled=0).ana.get("rules"))
    assert primer in words(page.select_one("#primer"))
    assert rule in words(page.select_one("#criticals"))
    assert "take off nothing" in words(page.select_one("#checks"))
    assert page.select_one("#advantage")


@pytest.mark.parametrize(("advantage", "gain"), [(True, "advantage"), (False, "+1")])
def test_simple_bonuses_replace_synergy_and_the_perception_table(d20_group, advantage, gain):
    page = soup(play_with(d20_group, bonuses="simple", advantage=advantage).ana.get("rules"))
    assert f"gives them {gain}" in words(page.select_one("#primer"))
    assert f"Help gives {gain}" in words(page.select_one("#help"))
    assert not page.select("#synergy, #perception, [href='#synergy'], [href='#perception']")


@pytest.mark.parametrize("dying", [True, False])
def test_death_saves_are_explained_only_where_they_are_rolled(d20_group, dying):
    page = soup(play_with(d20_group, dying=dying).ana.get("rules"))
    assert ("death save" in words(page.select_one("#health"))) == dying


@pytest.mark.parametrize("name", ["2d8", "d20"])
def test_lists_every_condition_of_the_ruleset(db, name):
    listed = {each.text for each in soup(Group(name).ana.get("rules")).select("#conditions dt")}
    assert listed >= {each.label for each in RULESETS[name].conditions.values()}
