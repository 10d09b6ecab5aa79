from urllib.parse import urlencode

import pytest

from campaigns.models import Attribute, new_id
from campaigns.skills.catalog import catalog_of
from tests.campaigns.pages import errors, filled, fresh, text
from tests.group import Group
from tests.pages import soup, words


def names(group, kind="skills"):
    return [row.name for row in getattr(catalog_of(fresh(group.campaign)), kind).values()]


def test_a_new_skill_reaches_the_sheets_and_joins_its_group_in_any_case(group, heard):
    form = filled(group.gm.get("new_skill"))
    form |= {
        "name": "Épée",
        "primary_id": group.attributes["Dexterity"].pk,
        "group": "blades",
        "use": "attack",
    }
    assert group.gm.post("new_skill", **form).status_code == 302
    skill = group.campaign.skills.get(name="Épée")
    assert (skill.group, skill.secondary, skill.planning_helps, skill.use) == ("Blades", None, True, "attack")
    assert "Épée" in text(group.ana.get("sheet", group.mira))
    assert heard.sheets == [(None, [])]
    again = form | {"key": new_id(), "name": "éPÉE"}
    assert list(errors(group.gm.post("new_skill", **again))) == ["name"]


def test_a_skills_mistakes_stand_beside_their_fields(group, other):
    climb = group.skills["Climb"]
    form = filled(group.gm.get("skill", climb))
    for mistake in (
        {"name": "spot"},
        {"name": "Strength"},
        {"primary_id": other.attributes["Agility"].pk},
        {"secondary_id": other.attributes["Agility"].pk},
        {"secondary_id": climb.primary_id},
    ):
        assert list(errors(group.gm.post("skill", climb, **form | mistake))) == list(mistake)


def test_two_gms_edit_different_parts_of_a_skill(group):
    climb = group.skills["Climb"]
    form = filled(group.gm.get("skill", climb))
    group.gm.post("skill", climb, **form | {"name": "Scale", "secondary_id": ""})
    del form["planning_helps"]
    group.gm.post("skill", climb, **form)
    climb = fresh(climb)
    assert (climb.name, climb.secondary, climb.planning_helps) == ("Scale", None, False)


def test_a_group_is_renamed_and_its_skills_changed(group):
    url = f"{group.gm.url('skill_group')}?{urlencode({'name': 'Blades'})}"
    ticked = [group.skills[name].pk for name in ("Sword", "Brawling")]
    group.gm.client.post(url, filled(group.gm.client.get(url)) | {"name": "Close & nasty", "skills": ticked})
    grouped = group.campaign.skills.exclude(group="")
    assert dict(grouped.values_list("name", "group")) == dict.fromkeys(["Sword", "Brawling"], "Close & nasty")
    assert list(errors(group.gm.post("skill_group", name="close & NASTY", skills=ticked))) == ["name"]
    assert list(errors(group.gm.post("skill_group", name="Empty"))) == ["skills"]


def test_attributes_are_added_renamed_and_deleted(group):
    assert list(errors(group.gm.post("attributes", name="AGILITY"))) == ["name"]
    group.gm.post("attributes", name="Luck")
    group.gm.post("attribute", group.attributes["Strength"], name="Might")
    assert names(group, "attributes") == ["Might", "Agility", "Dexterity", "Intelligence", "Luck"]
    assert fresh(group.attributes["Strength"]).role == "strength"
    luck = Attribute.objects.get(name="Luck")
    group.gm.post("sheet", group.mira, name="Mira", **{f"score-{luck.pk}": 2})
    assert fresh(group.mira).scores[luck.pk] == 2
    group.gm.post("delete_attribute", luck)
    assert "Luck" not in names(group, "attributes")
    assert fresh(group.mira).scores == group.mira.scores


def test_attributes_move_on_sheets_and_stop_at_the_ends(group):
    strength, agility, dexterity, intelligence = group.attributes.values()
    for move, row in (
        ("raise", strength),
        ("lower", intelligence),
        ("raise", dexterity),
        ("lower", strength),
    ):
        group.gm.post(f"{move}_attribute", row)
    scores = [name for name in filled(group.ana.get("sheet", group.mira)) if name.startswith("score-")]
    assert scores == [f"score-{row.pk}" for row in (dexterity, strength, agility, intelligence)]


def test_an_attribute_that_the_rules_or_a_skill_need_stays(group):
    assert "renamed but not deleted" in text(group.gm.post("delete_attribute", group.attributes["Strength"]))
    assert "Climb, Sneak" in text(group.gm.post("delete_attribute", group.attributes["Agility"]))
    assert len(names(group, "attributes")) == 4


def test_the_limits_are_named(group, monkeypatch):
    monkeypatch.setattr("campaigns.skills.services.MAX_SKILLS", 7)
    monkeypatch.setattr("campaigns.skills.services.MAX_ATTRIBUTES", 4)
    swim = {"name": "Swim", "primary_id": group.attributes["Strength"].pk}
    assert "limit is 7 skills" in text(group.gm.post("new_skill", **swim))
    assert "limit is 4 attributes" in text(group.gm.post("attributes", name="Luck"))


def test_a_description_is_one_line_and_outlives_a_form_that_did_not_change_it(group):
    climb = group.skills["Climb"]
    form = filled(group.gm.get("skill", climb))
    assert list(errors(group.gm.post("skill", climb, **form | {"description": "x" * 121}))) == ["description"]
    group.gm.post("skill", climb, **form | {"description": " Up\nor down. "})
    group.gm.post("skill", climb, **form | {"name": "Scale"})
    assert (fresh(climb).name, fresh(climb).description) == ("Scale", "Up or down.")
    assert "Up or down." in text(group.gm.get("skills"))


@pytest.mark.parametrize(("ruleset", "is_offered"), [("2d8", True), ("d20", False)])
def test_brawling_is_offered_only_where_it_differs_from_an_attack(db, ruleset, is_offered):
    group = Group(ruleset)
    for skill in (group.skills["Sword"], group.skills["Brawling"]):
        page = soup(group.gm.get("skill", skill))
        labels = [words(each.parent) for each in page.select("[name=use]")]
        assert labels == ["Ordinary check", "Attack", *["Brawling"] * is_offered, "Save"]
        assert page.select_one("[name=use][checked]")["value"] == skill.use
