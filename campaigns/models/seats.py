from django.db import models

from .base import NAME_LENGTH, WithRandomId
from .people import Campaign, Member, User


class SeatRequest(WithRandomId):
    """Someone with the invite asks the GM to move a player's seat to their own account."""

    class Answer(models.TextChoices):
        ALLOWED = "allowed"
        DECLINED = "declined"
        # The asker withdrew, or the seat was moved, removed or made a GM's.
        ENDED = "ended"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="seat_requests")
    seat = models.ForeignKey(Member, models.CASCADE, related_name="+")
    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    # The invite that the asker used. Replacing the invite also ends the request.
    invite_token = models.CharField(max_length=32)
    # Shown to the asker and to the GM, so that they can compare it. The code grants no access.
    code = models.CharField(max_length=4)
    expires = models.DateTimeField()
    answer = models.CharField(max_length=8, choices=Answer, blank=True)
    answered = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["created"]
        constraints = [
            models.UniqueConstraint(fields=["user", "campaign"], name="one_seat_request_each"),
            models.UniqueConstraint(fields=["campaign", "code"], name="seat_request_codes_differ"),
        ]


class LostSeat(WithRandomId):
    """Why an account no longer has its seat in a campaign. Only that account is told."""

    class Reason(models.TextChoices):
        LEFT = "left", "You left this campaign"
        REMOVED = "removed", "The GM removed you from this campaign"
        MOVED = "moved", "Your seat has moved to another device"
        DELETED = "deleted", "This campaign has been deleted"

    user = models.ForeignKey(User, models.CASCADE, related_name="lost_seats")
    # Not a foreign key, since this row outlives the campaign.
    campaign_id = models.CharField(max_length=16)
    # The campaign's name when the seat was lost. A former member must not learn of a later name.
    campaign_name = models.CharField(max_length=NAME_LENGTH)
    reason = models.CharField(max_length=8, choices=Reason)

    class Meta:
        ordering = ["-created"]
        constraints = [models.UniqueConstraint(fields=["user", "campaign_id"], name="one_lost_seat_each")]
