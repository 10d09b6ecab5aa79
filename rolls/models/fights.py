from django.db import models
from django.db.models import Q

from campaigns.models import Campaign, Character, Skill, Weapon, WithRandomId
from campaigns.models.base import NAME_LENGTH

from .log import Entry


class Round(WithRandomId):
    """A round of a fight. Its initiative rolls, actions and steps are the entries that point to it."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="rounds")
    number = models.PositiveIntegerField(default=1)
    open = models.BooleanField(default=True)
    # The conditions that ended with the round, by character id. Reopening the round brings them back.
    ended = models.JSONField(default=dict, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["campaign"], condition=Q(open=True), name="one_open_round")
        ]


class Place(WithRandomId):
    """A character's place in the fight that is on."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="places")
    character = models.OneToOneField(Character, models.CASCADE, related_name="+")
    # The name of the NPC that this one was copied from, which groups alike NPCs.
    kin = models.CharField(max_length=NAME_LENGTH, blank=True)
    unseen = models.BooleanField(default=False)
    # The number of the entry that revealed this fighter. The players' order includes its earlier actions.
    seen_since = models.PositiveBigIntegerField(default=0)

    # The fighter's last number of actions, skill, weapon and foe, which are the defaults for next time.
    actions = models.PositiveSmallIntegerField(default=1)
    skill = models.ForeignKey(Skill, models.SET_NULL, null=True, blank=True, related_name="+")
    weapon = models.ForeignKey(Weapon, models.SET_NULL, null=True, blank=True, related_name="+")
    foe = models.ForeignKey(Character, models.SET_NULL, null=True, blank=True, related_name="+")

    class Meta:
        verbose_name = "place in a fight"
        verbose_name_plural = "places in a fight"


class Strike(WithRandomId):
    """An attack, whose damage is owed if it hit; or secret damage, which waits for the GM to apply it.

    No strike is owed once a fight ends. Those that were are kept, for reopening it, until the next starts.
    """

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="strikes")
    entry = models.OneToOneField(Entry, models.CASCADE, related_name="+")
    foe = models.ForeignKey(Character, models.SET_NULL, null=True, blank=True, related_name="+")
    weapon = models.ForeignKey(Weapon, models.SET_NULL, null=True, blank=True, related_name="+")
    in_fight = models.BooleanField(default=False)
    # The damage has not yet been rolled, applied or turned down.
    owed = models.BooleanField(default=True)

    class Meta:
        verbose_name = "recent attack"
