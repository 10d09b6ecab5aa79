import secrets

from django.contrib.auth.models import AbstractUser
from django.db import models
from django.urls import reverse

from campaigns.support.limits import GUIDE_RANGE

from ..starters import Starter, starters
from .base import NAME_LENGTH, WithRandomId, between, new_id


def new_token() -> str:
    return secrets.token_urlsafe(16)


class User(AbstractUser):
    """An account. A player's account has a generated username and no password until the player sets them."""

    is_owner = models.BooleanField(default=False, help_text="Runs this server and invites other GMs.")
    can_host = models.BooleanField(default=False, help_text="May create campaigns.")


class Campaign(WithRandomId):
    name = models.CharField(max_length=NAME_LENGTH)
    ruleset = models.CharField(max_length=16)
    house_rules = models.JSONField(default=dict, blank=True)
    real_dice = models.BooleanField("Allow real dice", default=False)
    sheets_locked = models.BooleanField("Lock character sheets", default=False)
    # What a new character's attributes, and skill levels, usually add up to. 0 means that there is no guide.
    guide_points = models.PositiveSmallIntegerField(default=0, validators=between(*GUIDE_RANGE))
    guide_levels = models.PositiveSmallIntegerField(default=0, validators=between(*GUIDE_RANGE))
    party_modifier = models.SmallIntegerField(default=0)
    archived = models.BooleanField(default=False)
    # Stored so that a table without scenes makes no query for them.
    has_scenes = models.BooleanField(default=False, editable=False)
    invite_token = models.CharField(max_length=32, unique=True, default=new_token)
    screen_token = models.CharField(max_length=32, blank=True, db_index=True)
    screen_shows_invite = models.BooleanField(default=False)
    catalog_stamp = models.CharField(max_length=16, default=new_id, editable=False)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("table", args=[self.pk])

    @property
    def starter(self) -> Starter:
        return starters()[self.ruleset].under(self.house_rules)


class Member(WithRandomId):
    """A seat at a campaign's table.

    The seat outlives its user, so that the history keeps the member's name.
    """

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="members")
    user = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="seats")
    name = models.CharField(max_length=NAME_LENGTH)
    is_gm = models.BooleanField(default=False)
    # When the member became a GM; null for the campaign's founder. See `campaigns.seats.seniority`.
    promoted = models.DateTimeField(null=True, blank=True)
    removed = models.BooleanField(default=False)
    # True from joining until the member opens the rules, or turns down the offer of their primer.
    is_newcomer = models.BooleanField(default=False)
    # When the member last closed the panel "Last time". See `rolls.table.resuming`.
    last_time_closed = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["created"]
        constraints = [models.UniqueConstraint(fields=["user", "campaign"], name="one_seat_each")]

    def __str__(self) -> str:
        return self.name
