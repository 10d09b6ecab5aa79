import pytest

from campaigns.models import Attribute, Campaign, Character, new_id
from campaigns.starters import presets
from rolls.rules import RULESETS
from rolls.transfer.records import check_settings
from tests.campaigns.pages import errors, filled, text
from tests.pages import soup

ABILITIES = ["Strength", "Dexterity", "Constitution", "Intelligence", "Wisdom", "Charisma"]


def begin(gm, ruleset, **more):
    return gm.client.post("/new/", {"name": "Saltmarsh", "ruleset": ruleset, "gm_name": "G", **more})


def test_the_form_offers_each_ruleset_as_printed_before_its_presets(group):
    offered = [each["value"] for each in soup(group.gm.client.get("/new/")).select("[name=ruleset]")]
    assert offered == ["2d8", "d20", "d20/fifth-edition", "d20/four-degrees"]
    assert list(errors(begin(group.gm, "2d8/four-degrees"))) == ["ruleset"]
    begin(group.gm, "d20")
    assert Campaign.objects.get(name="Saltmarsh").house_rules == {}


@pytest.mark.parametrize("key", presets("d20"))
def test_a_preset_makes_an_ordinary_campaign(group, key):
    begin(group.gm, f"d20/{key}")
    campaign, preset = Campaign.objects.get(name="Saltmarsh"), presets("d20")[key]
    assert (campaign.ruleset, campaign.house_rules) == ("d20", preset.house_rules)
    check_settings(campaign.house_rules, RULESETS["d20"].house_type, "house rules")
    assert [each.name for each in campaign.attributes.all()] == ABILITIES
    assert {each.role for each in campaign.attributes.all()} >= set(Attribute.Role)
    assert {each.name for each in campaign.skills.all()} == {each.name for each in preset.skills}
    for skill in campaign.skills.all():
        skill.full_clean()
    group.gm.campaign = campaign
    sneak, ids = filled(group.gm.get("new_call", "sneak")), dict(campaign.skills.values_list("name", "pk"))
    assert (sneak["subject"], sneak["observer_skill"]) == ([ids["Stealth"]], ids["Perception"])


def test_sending_the_form_again_makes_no_second_campaign_and_says_if_the_preset_differs(group):
    key = new_id()
    for _ in range(2):
        assert begin(group.gm, "d20/fifth-edition", key=key).status_code == 302
    assert "with other house rules" in text(begin(group.gm, "d20/four-degrees", key=key))
    assert Campaign.objects.get(name="Saltmarsh").house_rules["criticals"] == "attacks"


@pytest.mark.parametrize(("penalty", "hint"), [(2, "unskilled, at −2."), (0, "only the attribute counts")])
def test_a_sheet_names_the_campaigns_penalty(d20_group, penalty, hint):
    Campaign.objects.update(house_rules={"unskilled": penalty})
    sheet = d20_group.gm.get("sheet", Character.objects.get(name="Tam"))
    assert hint in text(sheet)
    assert "−5" not in text(sheet)


@pytest.mark.parametrize(("penalty", "marks"), [(2, {"unskilled −2"}), (0, {"untrained"})])
def test_a_sheet_marks_a_skill_as_unskilled_only_if_that_costs_something(d20_group, penalty, marks):
    Campaign.objects.update(house_rules={"unskilled": penalty})
    shown = {
        each["data-at-zero"] for each in soup(d20_group.ana.get("new_character")).select("[data-at-zero]")
    }
    assert shown - {"needs training"} == marks


@pytest.mark.parametrize(
    ("ruleset", "bonuses", "dying"),
    [("d20", "printed", False), ("d20/fifth-edition", "simple", True), ("d20/four-degrees", "simple", False)],
)
def test_a_new_campaigns_bonuses_and_dying_come_from_its_preset(group, ruleset, bonuses, dying):
    begin(group.gm, ruleset)
    house = RULESETS["d20"].house_type(**Campaign.objects.get(name="Saltmarsh").house_rules)
    assert (house.bonuses, house.dying) == (bonuses, dying)
