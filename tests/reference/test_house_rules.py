from dataclasses import asdict
from typing import get_args, get_type_hints

import pytest

from rolls.models import Entry
from rolls.rules import RULESETS
from rolls.rules.house import house_rules
from tests.campaigns.pages import filled
from tests.pages import soup
from tests.reference.pages import matrix

STANDARD = asdict(RULESETS["2d8"].house_type())
OTHERS = {"hero_die": 8, "secondary": "full", "automatics": False, "extra_action": "flat"}


def stored(group):
    group.campaign.refresh_from_db()
    return group.campaign.house_rules


def checked(response):
    return {each["name"]: each["value"] for each in soup(response).select("input[checked]")}


def test_the_gm_changes_them_and_the_log_says_what_is_new(group):
    assert group.gm.post("house_rules", **STANDARD | {"secondary": "full"}).status_code == 302
    assert Entry.objects.get(what="House rules changed").text == "Secondary attribute: All of it counts"
    assert matrix(group.ana.get("party"))["Climb"]["Tam"] == "+0"


def test_values_keep_their_types_and_come_back_in_the_form(group):
    group.gm.post("house_rules", **OTHERS)
    assert stored(group) == OTHERS
    assert checked(group.gm.get("house_rules")) == {key: str(value) for key, value in OTHERS.items()}


def test_saving_what_stands_logs_nothing(group):
    assert group.gm.post("house_rules", **checked(group.gm.get("house_rules"))).status_code == 302
    assert not Entry.objects.exists()


def test_a_bad_value_is_refused_beside_its_field_and_the_rest_is_kept(group):
    response = group.gm.post("house_rules", **OTHERS | {"hero_die": 12})
    assert soup(response).select("#div_id_hero_die .field-error")
    assert checked(response)["secondary"] == "full"
    assert stored(group) == {}


@pytest.mark.parametrize(("person", "status"), [("ana", 403), ("outsider", 404)])
def test_is_for_the_gm(group, person, status):
    assert getattr(group, person).get("house_rules").status_code == status
    assert getattr(group, person).post("house_rules", **OTHERS).status_code == status
    assert stored(group) == {}


def test_d20s_penalty_goes_to_nothing_and_back(d20_group):
    gm = d20_group.gm
    for penalty, total in [(0, "+2"), (10, "−8"), (5, "−3")]:
        gm.post("house_rules", **filled(gm.get("house_rules")) | {"unskilled": penalty})
        others = {"advantage": False, "criticals": "none", "bonuses": "printed", "dying": False}
        assert stored(d20_group) == {"unskilled": penalty, **others}
        assert checked(gm.get("house_rules"))["unskilled"] == str(penalty)
        assert matrix(gm.get("party"))["Brawling"]["Tam"] == total


@pytest.mark.parametrize("ruleset", RULESETS.values(), ids=RULESETS)
def test_every_value_has_its_wording(ruleset):
    allowed = {
        key: set(get_args(hint) or (True, False)) for key, hint in get_type_hints(ruleset.house_type).items()
    }
    assert {key: set(rule.choices) for key, rule in house_rules(ruleset.house_type, {}).items()} == allowed


@pytest.mark.parametrize(("first", "second"), [("hero_die", "automatics"), ("automatics", "hero_die")])
def test_a_tab_left_open_changes_only_what_was_changed_in_it(group, first, second):
    old = filled(group.gm.get("house_rules"))
    group.gm.post("house_rules", **old | {first: OTHERS[first]})
    group.gm.post("house_rules", **old | {second: OTHERS[second]})
    assert stored(group) == STANDARD | {"hero_die": 8, "automatics": False}
    assert [entry.text.count(":") for entry in Entry.objects.all()] == [1, 1]
