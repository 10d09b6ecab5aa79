from django.db import models

from campaigns.models import Character, WithRandomId

from .log import Entry


class Wound(WithRandomId):
    """What an entry did to a character's health. The wound counts unless that entry is void."""

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="+")
    character = models.ForeignKey(Character, models.CASCADE, related_name="+")
    damage = models.PositiveIntegerField(default=0)
    healing = models.PositiveIntegerField(default=0)
    mark = models.CharField(max_length=4, choices=Character.Mark, blank=True)
    # The character's armour and full health when the wound was dealt.
    armour = models.PositiveSmallIntegerField(default=0)
    full = models.PositiveSmallIntegerField(default=0)

    class Meta:
        verbose_name = "change of health"
        verbose_name_plural = "changes of health"
