"""Gives a guide to campaigns that were stored before campaigns had one."""

from typing import Any

from django.db.models import QuerySet

from campaigns.starters import closest_preset, starters
from campaigns.support.limits import GUIDE_RANGE


def give_guides(campaigns: QuerySet[Any]) -> None:
    """Give each campaign with no guide that of the preset which shares the most skills with it.

    The guide is raised to what the party's strongest sheet spends, since a long-running party has grown
    without grants and has done nothing wrong. A migration calls this too.
    """
    for campaign in campaigns.filter(guide_points=0, guide_levels=0, ruleset__in=list(starters())):
        _, start = closest_preset(campaign.ruleset, campaign.skills.values_list("name", flat=True))
        party = campaign.characters.filter(is_npc=False, retired=False)
        points = [sum(scores.values()) for scores in party.values_list("scores", flat=True)]
        levels = [sum(levels.values()) for levels in party.values_list("levels", flat=True)]
        campaigns.filter(pk=campaign.pk).update(
            guide_points=min(max([start.guide_points, *points]), GUIDE_RANGE[1]),
            guide_levels=min(max([start.guide_levels, *levels]), GUIDE_RANGE[1]),
        )
