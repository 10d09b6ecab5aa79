from django.db import models
from django.db.models import Q
from django.urls import reverse

from campaigns.models import Campaign, WithRandomId
from campaigns.models.base import NAME_LENGTH

from .log import Entry
from .pictures import Picture

MAX_SCENES = 500
# The most cues and the most different NPCs in one scene.
MAX_CUES = 50
MAX_CAST = 40


class Scene(WithRandomId):
    """What the GM has ready for one part of an adventure. Players know nothing of a scene."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="scenes")
    # From 1, without gaps.
    position = models.PositiveSmallIntegerField(default=1)
    name = models.CharField(max_length=NAME_LENGTH)
    # Both are Markdown. The text is read aloud.
    text = models.TextField(max_length=10_000, blank=True, default="")
    notes = models.TextField(max_length=20_000, blank=True, default="")
    picture = models.ForeignKey(Picture, models.SET_NULL, null=True, blank=True, related_name="+")
    # How many of each NPC, by id. One that has since been retired or deleted doesn't count.
    cast = models.JSONField(default=dict, blank=True)
    is_current = models.BooleanField(default=False)
    # The log card that the scene's text was last posted as, unless the card was taken back.
    posted = models.ForeignKey(Entry, models.SET_NULL, null=True, blank=True, related_name="+")
    # The ids of earlier postings that the players still have, oldest first.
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
    """A call, challenge or fight that is prepared in a scene, to be launched with one tap."""

    CHALLENGE, FIGHT = "challenge", "fight"

    scene = models.ForeignKey(Scene, models.CASCADE, related_name="cues")
    position = models.PositiveSmallIntegerField(default=1)
    # `CHALLENGE`, `FIGHT` or a `Call.Mode`.
    what = models.CharField(max_length=12)
    # A value of `rolls.play.setups`. Read it with `rolls.prep.stored.read_setup`.
    setup = models.JSONField(default=dict, blank=True)
    launches = models.PositiveIntegerField(default=0)

    class Meta:
        verbose_name = "prepared call, challenge or fight"
        verbose_name_plural = "prepared calls, challenges and fights"
        ordering = ["position", "created"]
