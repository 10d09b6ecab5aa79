"""Hands out a campaign's scenes and cues, for views that admit only its GMs."""

from django.shortcuts import get_object_or_404

from campaigns.models import Campaign
from rolls.models import Cue, Scene


def scene_of(campaign: Campaign, scene_id: str) -> Scene:
    return get_object_or_404(campaign.scenes, pk=scene_id)


def cue_of(campaign: Campaign, cue_id: str) -> Cue:
    return get_object_or_404(Cue.objects.select_related("scene"), scene__campaign=campaign, pk=cue_id)
