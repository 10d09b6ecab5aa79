from typing import cast, get_args

from django.db import models

from campaigns.models import Character, WithRandomId
from rolls.rules.health import Change, Share, Sort

from .log import Entry

# The order in which a character's wounds landed.
LANDING_ORDER = ("position", "entry__number")


class Wound(WithRandomId):
    """What an entry did to a character's health. The wound counts unless that entry is void."""

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="+")
    character = models.ForeignKey(Character, models.CASCADE, related_name="+")
    # Counts the character's wounds as they land, which can be long after their rolls. 0 if from before 1.5.
    position = models.PositiveIntegerField(default=0)
    # These five are the fields of a `Change`. Armour and the house rule `dying` are those of its time.
    sort = models.CharField(max_length=9, choices=[(each, each) for each in get_args(Sort)], default="damage")
    amount = models.PositiveIntegerField(default=0)
    share = models.CharField(max_length=6, choices=[(each, each) for each in get_args(Share)], default="all")
    armour = models.PositiveSmallIntegerField(default=0)
    dying = models.BooleanField(default=False)
    # The character's full health just before the change.
    full = models.PositiveSmallIntegerField(default=0)

    class Meta:
        verbose_name = "change of health"
        verbose_name_plural = "changes of health"
        constraints = [models.UniqueConstraint(fields=["entry", "character"], name="lands_once")]
        indexes = [models.Index(fields=["character", "position"], name="wounds_in_order")]

    @property
    def change(self) -> Change:
        return Change(cast(Sort, self.sort), self.amount, cast(Share, self.share), self.armour, self.dying)
