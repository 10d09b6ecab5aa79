from django.db import models
from django.db.models import Q

from campaigns.models import Campaign, WithRandomId


class Round(WithRandomId):
    """A round of a fight. Its initiative rolls and actions are the entries that point to it."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="rounds")
    number = models.PositiveIntegerField(default=1)
    open = models.BooleanField(default=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["campaign"], condition=Q(open=True), name="one_open_round")
        ]
