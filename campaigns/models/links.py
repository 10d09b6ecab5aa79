from django.db import models

from .base import WithRandomId
from .people import Member, User


class Link(WithRandomId):
    """A secret link that works once. Only a hash of its token is stored."""

    class Kind(models.TextChoices):
        SETUP = "setup"  # Makes the server's owner.
        HOST = "host"  # Makes another GM.
        SIGN_IN = "sign_in"  # Signs `user` in.
        SEAT = "seat"  # Moves `seat` to whoever opens it.

    kind = models.CharField(max_length=8, choices=Kind)
    digest = models.CharField(max_length=64, unique=True)
    expires = models.DateTimeField()
    user = models.ForeignKey(User, models.CASCADE, null=True, blank=True, related_name="+")
    seat = models.ForeignKey(Member, models.CASCADE, null=True, blank=True, related_name="+")
    # The GM who made a seat link. The link stops working when that member stops being a GM.
    issuer = models.ForeignKey(Member, models.CASCADE, null=True, blank=True, related_name="+")

    class Meta:
        ordering = ["created"]


class IssuedToken(models.Model):
    """The hash of a token that a form made.

    It outlives the link, so that a retry cannot revive a used link.
    """

    digest = models.CharField(primary_key=True, max_length=64)
