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
    # The conditions that ended with it, by character id, which come back if its end is taken back.
    ended = models.JSONField(default=dict, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["campaign"], condition=Q(open=True), name="one_open_round")
        ]


class Place(WithRandomId):
    """A character's place in the fight that is on."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="places")
    character = models.OneToOneField(Character, models.CASCADE, related_name="+")
    # Like NPCs have the name of the one that they were made from.
    kin = models.CharField(max_length=NAME_LENGTH, blank=True)
    unseen = models.BooleanField(default=False)
    # The number of the entry that showed it to the players. What it did before then is in their order.
    seen_since = models.PositiveBigIntegerField(default=0)

    # What they did last, which is the default for next time.
    actions = models.PositiveSmallIntegerField(default=1)
    skill = models.ForeignKey(Skill, models.SET_NULL, null=True, blank=True, related_name="+")
    weapon = models.ForeignKey(Weapon, models.SET_NULL, null=True, blank=True, related_name="+")
    foe = models.ForeignKey(Character, models.SET_NULL, null=True, blank=True, related_name="+")

    class Meta:
        verbose_name = "place in a fight"
        verbose_name_plural = "places in a fight"


class Strike(WithRandomId):
    """An attack, whose damage is owed if it hit; or secret damage, which waits for the GM to apply it.

    They all go when a fight ends.
    """

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="strikes")
    entry = models.OneToOneField(Entry, models.CASCADE, related_name="+")
    foe = models.ForeignKey(Character, models.SET_NULL, null=True, blank=True, related_name="+")
    weapon = models.ForeignKey(Weapon, models.SET_NULL, null=True, blank=True, related_name="+")
    in_fight = models.BooleanField(default=False)
    # It has been neither rolled, applied nor turned down.
    owed = models.BooleanField(default=True)

    class Meta:
        verbose_name = "recent attack"


class Wound(WithRandomId):
    """What an entry did to a character's health. It counts unless that entry is void."""

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="+")
    character = models.ForeignKey(Character, models.CASCADE, related_name="+")
    damage = models.PositiveIntegerField(default=0)
    healing = models.PositiveIntegerField(default=0)
    mark = models.CharField(max_length=4, choices=Character.Mark, blank=True)
    # Of the time.
    armour = models.PositiveSmallIntegerField(default=0)
    full = models.PositiveSmallIntegerField(default=0)

    class Meta:
        verbose_name = "change of health"
        verbose_name_plural = "changes of health"
