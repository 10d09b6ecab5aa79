from django.db import models
from django.db.models import Q
from django.urls import reverse

from campaigns.models import Campaign, WithRandomId
from campaigns.models.base import NAME_LENGTH

from .log import Entry

MAX_SCENES = 500
# In one scene.
MAX_CUES = 50
MAX_CAST = 40


class Scene(WithRandomId):
    """What the GM has ready for one part of an adventure. Players know nothing of it."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="scenes")
    # From 1, without gaps.
    position = models.PositiveSmallIntegerField(default=1)
    name = models.CharField(max_length=NAME_LENGTH)
    # Both are Markdown. The text is read aloud.
    text = models.TextField(max_length=10_000, blank=True, default="")
    notes = models.TextField(max_length=20_000, blank=True, default="")
    # How many of each NPC, by id. One that has since been retired or deleted doesn't count.
    cast = models.JSONField(default=dict, blank=True)
    is_current = models.BooleanField(default=False)
    # The card that its text last became, unless that was taken back.
    posted = models.ForeignKey(Entry, models.SET_NULL, null=True, blank=True, related_name="+")
    # The ids of the cards before that one which the players still have, oldest first.
    posted_earlier = models.JSONField(default=list, blank=True)

    class Meta:
        ordering = ["position", "created"]
        indexes = [models.Index(fields=["campaign", "position"], name="scenes_in_order")]
        constraints = [
            models.UniqueConstraint(
                fields=["campaign"], condition=Q(is_current=True), name="one_current_scene"
            )
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("scene", args=[self.campaign_id, self.pk])


class Cue(WithRandomId):
    """A prepared call, challenge or fight: the table's form for it, filled in and not yet sent."""

    CHALLENGE, FIGHT = "challenge", "fight"

    scene = models.ForeignKey(Scene, models.CASCADE, related_name="cues")
    position = models.PositiveSmallIntegerField(default=1)
    # One of those two, or a `Call.Mode`.
    what = models.CharField(max_length=12)
    # See `rolls.prep.answers`. The form checks them again whenever they are used.
    answers = models.JSONField(default=dict, blank=True)
    launches = models.PositiveIntegerField(default=0)

    class Meta:
        verbose_name = "prepared call, challenge or fight"
        verbose_name_plural = "prepared calls, challenges and fights"
        ordering = ["position", "created"]
