"""Which scenes use a character, skill or attribute."""

from django.db.models import Model, Q, QuerySet

from campaigns.models import Campaign, Skill, Weapon
from rolls.models import Cue, Scene


def scenes_using(campaign: Campaign, row: Model) -> QuerySet[Scene]:
    """Find the scenes whose cast or cues name the row, or whose cast has a weapon that uses that skill."""
    cues = Cue.objects.filter(scene__campaign=campaign, setup__icontains=row.pk)
    cast = [row.pk]
    if isinstance(row, Skill):
        cast += set(Weapon.objects.filter(skill=row).values_list("character", flat=True))
    return campaign.scenes.filter(Q(pk__in=cues.values("scene")) | Q(cast__has_any_keys=cast))
