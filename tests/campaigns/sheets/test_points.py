import pytest

from campaigns.manage.services import create_campaign
from campaigns.models import Campaign, Character
from campaigns.sheets.points import Budget, points_of
from campaigns.sheets.upgrading import give_guides
from campaigns.skills.catalog import catalog_changed
from campaigns.starters import presets, starters
from tests.campaigns.pages import errors, filled

STARTS = [("2d8", ""), ("d20", ""), ("d20", "fifth-edition"), ("d20", "four-degrees")]


def guide_of(campaign):
    return Campaign.objects.values_list("guide_points", "guide_levels").get(pk=campaign.pk)


def test_a_sheet_is_counted_against_the_guide(group):
    group.campaign.guide_points, group.campaign.guide_levels = 6, 7
    points = points_of(group.campaign, group.mira)
    assert (points.attributes, points.skills) == (Budget(5, 6), Budget(10, 7))
    assert (points.attributes.over, points.skills.over) == (0, 3)
    assert points.is_over and not points.is_blank


def test_nothing_is_over_without_a_guide(group):
    points = points_of(group.campaign, group.mira)
    assert points.skills == Budget(10, None) and not points.is_over


def test_retired_and_deleted_skills_cost_nothing(group):
    locks = group.skills["Pick Locks"]
    locks.retired = True
    locks.save()
    catalog_changed(group.campaign)
    points = points_of(group.campaign, Character(levels={locks.pk: 4, "gone": 2}))
    assert points.skills.spent == 0 and points.is_blank


def test_the_gm_changes_the_guide(group):
    form = filled(group.gm.get("manage"))
    assert list(errors(group.gm.post("manage", **form | {"guide_levels": "-1"}))) == ["guide_levels"]
    group.gm.post("manage", **form | {"guide_points": "4", "guide_levels": "30"})
    assert guide_of(group.campaign) == (4, 30)


@pytest.mark.parametrize(("ruleset", "preset"), STARTS)
def test_new_and_upgraded_campaigns_get_their_presets_guide(group, ruleset, preset):
    start = presets(ruleset)[preset] if preset else starters()[ruleset]
    seat = create_campaign(user=group.gm.user, name="New", ruleset=ruleset, gm_name="G", preset=preset)
    assert guide_of(seat.campaign) == (start.guide_points, start.guide_levels)
    Campaign.objects.update(guide_points=0, guide_levels=0)
    give_guides(Campaign.objects.all())
    assert guide_of(seat.campaign) == (start.guide_points, start.guide_levels)


def test_an_upgrade_puts_none_of_a_seasoned_party_over_the_guide(group):
    group.add_character("Veteran", [9, 9, 0, 0], {"Climb": 40, "Spot": 40})
    group.add_character("Dragon", [50, 0, 0, 0], {"Climb": 99}, is_npc=True)
    give_guides(Campaign.objects.all())
    assert guide_of(group.campaign) == (18, 80)
