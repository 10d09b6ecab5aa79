from django.db import models
from django.urls import reverse

from .base import DESCRIPTION_LENGTH, NAME_LENGTH, WithRandomId
from .people import Campaign


class Attribute(WithRandomId):
    class Role(models.TextChoices):
        """What the rules use an attribute for, whatever it has been renamed to."""

        STRENGTH = "strength"
        DEXTERITY = "dexterity"
        INTELLIGENCE = "intelligence"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="attributes")
    name = models.CharField(max_length=NAME_LENGTH)
    role = models.CharField(max_length=16, choices=Role, blank=True)
    position = models.PositiveSmallIntegerField(default=0)

    class Meta:
        ordering = ["position", "created"]

    def __str__(self) -> str:
        return self.name


class Skill(WithRandomId):
    class Use(models.TextChoices):
        """How a skill counts in a fight.

        Aiming helps attacks, and being grappled does not hinder brawling. A save is never an action.
        """

        ATTACK = "attack"
        BRAWLING = "brawling"
        SAVE = "save"

    ATTACK_USES = frozenset({Use.ATTACK, Use.BRAWLING})

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="skills")
    name = models.CharField(max_length=NAME_LENGTH)
    description = models.CharField(max_length=DESCRIPTION_LENGTH, blank=True, default="")
    primary = models.ForeignKey(Attribute, models.RESTRICT, related_name="+")
    secondary = models.ForeignKey(Attribute, models.RESTRICT, null=True, blank=True, related_name="+")
    needs_training = models.BooleanField(default=False)
    planning_helps = models.BooleanField(default=True)
    group = models.CharField(max_length=NAME_LENGTH, blank=True)
    use = models.CharField(max_length=16, choices=Use, blank=True)
    retired = models.BooleanField(default=False)

    class Meta:
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("skill", args=[self.campaign_id, self.pk])

    @property
    def is_attack(self) -> bool:
        return self.use in self.ATTACK_USES

    @property
    def is_save(self) -> bool:
        return self.use == self.Use.SAVE
