"""Records of things that the GM has since changed, so that old recaps and their links stay true."""

from django.db import models

from campaigns.models import Campaign, WithRandomId

from .challenges import Challenge
from .log import PlaySession


class FormerSession(WithRandomId):
    """A session that was merged or deleted. The row has that session's id and number, which stay taken."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="former_sessions")
    number = models.PositiveIntegerField()
    # The session that now has the former session's entries, if there is one.
    merged_into = models.ForeignKey(PlaySession, models.SET_NULL, null=True, blank=True, related_name="+")

    class Meta:
        verbose_name = "merged or deleted session"
        constraints = [models.UniqueConstraint(fields=["campaign", "number"], name="former_session_numbers")]


class FormerGoal(WithRandomId):
    """How a challenge was scored before the GM edited it."""

    # The fields that are copied from the challenge.
    SETTINGS = ("mode", "goal", "max_failures", "setbacks", "hidden_target")

    challenge = models.ForeignKey(Challenge, models.CASCADE, related_name="+")
    # This goal applies to the sessions whose last entry has this number or a lower one.
    through = models.PositiveBigIntegerField()
    mode = models.CharField(max_length=10, choices=Challenge.Mode)
    goal = models.PositiveSmallIntegerField()
    max_failures = models.PositiveSmallIntegerField(null=True, blank=True)
    setbacks = models.BooleanField(default=False)
    hidden_target = models.BooleanField(default=False)

    class Meta:
        verbose_name = "earlier goal of a challenge"
        verbose_name_plural = "earlier goals of challenges"
        constraints = [models.UniqueConstraint(fields=["challenge", "through"], name="one_goal_at_a_time")]
