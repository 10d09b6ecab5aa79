from django.db import models
from django.urls import reverse

from .base import NAME_LENGTH, WithRandomId, between
from .characters import Character
from .skills import Attribute, Skill

FORMULA_LENGTH = 500
TO_HIT_RANGE = (-99, 99)
SAVE_TARGET_RANGE = (1, 199)


class Weapon(WithRandomId):
    """A weapon or spell, which attacks, forces a save or heals."""

    class Kind(models.TextChoices):
        MELEE = "melee"
        RANGED = "ranged"
        SPELL = "spell"

    class Effect(models.TextChoices):
        ATTACK = "attack", "Attacks"
        SAVE = "save", "Forces a save"
        HEAL = "heal", "Heals"

    class Share(models.TextChoices):
        HALF = "half", "Half damage"
        NONE = "none", "No damage"

    character = models.ForeignKey(Character, models.CASCADE, related_name="weapons")
    skill = models.ForeignKey(Skill, models.SET_NULL, null=True, blank=True, related_name="+")
    # The name of the weapon's skill, if that skill was deleted. A weapon with neither `skill` nor
    # `lost_skill` can be used with any attack.
    lost_skill = models.CharField(max_length=NAME_LENGTH, blank=True, default="")
    name = models.CharField(max_length=NAME_LENGTH)
    kind = models.CharField(max_length=8, choices=Kind, default=Kind.MELEE)
    # The damage or healing, such as "1d8+Dexterity+1d6". See campaigns/support/formulas.py. It may be empty.
    formula = models.CharField(max_length=FORMULA_LENGTH, blank=True, default="1d6")
    effect = models.CharField(max_length=8, choices=Effect, default=Effect.ATTACK)
    to_hit = models.SmallIntegerField(default=0, validators=between(*TO_HIT_RANGE))
    # A save is made on a skill or on an attribute. It has neither once its skill has been deleted.
    save_skill = models.ForeignKey(Skill, models.SET_NULL, null=True, blank=True, related_name="+")
    save_attribute = models.ForeignKey(Attribute, models.SET_NULL, null=True, blank=True, related_name="+")
    save_target = models.PositiveSmallIntegerField(default=12, validators=between(*SAVE_TARGET_RANGE))
    # The share of the damage that a successful save takes.
    save_share = models.CharField(max_length=4, choices=Share, default=Share.HALF)
    thrusts = models.BooleanField(default=False)

    class Meta:
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("weapon", args=[self.character.campaign_id, self.character_id, self.pk])

    def is_used_with(self, skill: Skill) -> bool:
        """Whether it attacks with the skill."""
        if self.effect != self.Effect.ATTACK:
            return False
        if self.skill_id or self.lost_skill:
            return self.skill_id == skill.pk
        return skill.is_attack

    @property
    def save_id(self) -> str | None:
        """The id of the skill or attribute on which its victims save."""
        return self.save_skill_id or self.save_attribute_id

    @property
    def save_subject(self) -> Skill | Attribute | None:
        return self.save_skill or self.save_attribute

    @save_subject.setter
    def save_subject(self, subject: Skill | Attribute | None) -> None:
        self.save_skill = subject if isinstance(subject, Skill) else None
        self.save_attribute = subject if isinstance(subject, Attribute) else None
