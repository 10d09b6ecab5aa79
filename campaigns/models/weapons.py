from django.db import models
from django.urls import reverse

from .base import NAME_LENGTH, WithRandomId, between
from .characters import Character
from .skills import Skill


class Weapon(WithRandomId):
    """A weapon or spell: the damage that a hit with its skill offers."""

    class Kind(models.TextChoices):
        MELEE = "melee"
        RANGED = "ranged"
        SPELL = "spell"

    character = models.ForeignKey(Character, models.CASCADE, related_name="weapons")
    skill = models.ForeignKey(Skill, models.SET_NULL, null=True, blank=True, related_name="+")
    # The name of the weapon's skill, if that skill was deleted. A weapon with neither `skill` nor
    # `lost_skill` can be used with any attack.
    lost_skill = models.CharField(max_length=NAME_LENGTH, blank=True, default="")
    name = models.CharField(max_length=NAME_LENGTH)
    kind = models.CharField(max_length=8, choices=Kind, default=Kind.MELEE)
    count = models.PositiveSmallIntegerField(default=1, validators=between(1, 20))
    sides = models.PositiveSmallIntegerField(default=6, validators=between(2, 100))
    keep = models.PositiveSmallIntegerField(null=True, blank=True, validators=between(1, 20))
    bonus = models.SmallIntegerField(default=0, validators=between(-99, 99))
    thrusts = models.BooleanField(default=False)

    class Meta:
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("weapon", args=[self.character.campaign_id, self.character_id, self.pk])

    def is_used_with(self, skill: Skill) -> bool:
        """Whether a hit with the skill offers this damage."""
        if self.skill_id or self.lost_skill:
            return self.skill_id == skill.pk
        return bool(skill.use)

    @property
    def notation(self) -> str:
        keep = f"kh{self.keep}" if self.keep and self.keep < self.count else ""
        bonus = f"{self.bonus:+}" if self.bonus else ""
        return f"{self.count}d{self.sides}{keep}{bonus}"
