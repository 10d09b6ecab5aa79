import pytest
from django.test import Client
from django.urls import reverse

from campaigns.models import Attribute, Campaign, Skill
from campaigns.starters import starters
from campaigns.support.names import folded
from tests.campaigns.pages import errors, filled, fresh, text
from tests.pages import soup, words


@pytest.mark.parametrize("ruleset", starters())
def test_a_new_campaign_has_its_rulesets_starter_set(group, ruleset):
    response = group.gm.client.post("/new/", {"name": "Saltmarsh", "ruleset": ruleset, "gm_name": "G"})
    campaign = Campaign.objects.get(name="Saltmarsh")
    assert response.url == campaign.get_absolute_url()
    assert campaign.members.get(user=group.gm.user).is_gm
    rows = [*campaign.skills.all(), *campaign.attributes.all()]
    for row in rows:
        row.full_clean()
    assert len({folded(row.name) for row in rows}) == len(rows)
    assert {row.role for row in campaign.attributes.all()} >= set(Attribute.Role)
    stocked = {(s.name, s.primary.name, s.secondary and s.secondary.name) for s in campaign.skills.all()}
    assert stocked == {(s.name, s.primary, s.secondary) for s in campaign.starter.skills}
    assert all(skill.description for skill in campaign.skills.all())
    assert {"Brawling", "Tactics", "Spot", "Climb", "Pick Locks", "Sneak"} <= {row.name for row in rows}
    assert campaign.skills.get(use=Skill.Use.BRAWLING).name == "Brawling"


def test_a_2d8_campaign_has_the_skills_of_a_negotiation(group):
    group.gm.client.post("/new/", {"name": "Saltmarsh", "ruleset": "2d8", "gm_name": "G"})
    social = Skill.objects.filter(campaign__name="Saltmarsh", primary__name="Charisma")
    assert [skill.name for skill in social] == ["Barter", "Bluff", "Diplomacy", "Persuade"]


def test_only_a_host_begins_a_campaign_and_only_with_known_rules(group):
    form = {"name": "Saltmarsh", "ruleset": "3d6", "gm_name": "G"}
    assert group.ana.client.post("/new/", form).status_code == 403
    assert list(errors(group.gm.client.post("/new/", form))) == ["ruleset"]


def test_settings_save_only_what_was_changed(group, heard):
    form = filled(group.gm.get("manage"))
    Campaign.objects.update(real_dice=True, party_modifier=1)
    group.gm.post("manage", **form | {"sheets_locked": "on", "name": "The Drowned Road"})
    campaign = fresh(group.campaign)
    assert (campaign.name, campaign.party_modifier) == ("The Drowned Road", 1)
    assert campaign.real_dice and campaign.sheets_locked
    assert heard.sheets == [(None, [])]


def test_an_archived_campaign_is_read_only_until_it_is_brought_back(group, heard):
    invite = reverse("join", args=[group.campaign.invite_token])
    group.gm.post("archive_campaign")
    assert heard.access == [group.campaign.pk]
    assert "Archived (1)" in text(group.ana.client.get("/"))
    assert "archived" in text(group.ana.get("sheet", group.mira))
    assert "This campaign is archived" in text(group.gm.get("skills"))
    assert group.gm.post("sheet", group.mira, name="Myra").status_code == 403
    assert Client().post(invite, {"name": "Cy"}).status_code == 404
    group.gm.post("restore_campaign")
    assert group.gm.post("sheet", group.mira, name="Myra").status_code == 302
    assert Client().post(invite, {"name": "Cy"}).status_code == 302


def test_campaigns_of_one_name_are_told_apart(group):
    def cards():
        return [words(card) for card in soup(group.gm.client.get("/")).select(".campaign-card")]

    assert cards() == ["The Sunken Road 2d8 GM as Gwen"]
    group.gm.client.post("/new/", {"name": "the sunken road", "ruleset": "2d8", "gm_name": "Gwen"})
    assert [card.partition(" Added")[0] for card in cards()] == [
        "the sunken road (2) Nobody else yet",
        "The Sunken Road (1) With Ana, Ben",
    ]
