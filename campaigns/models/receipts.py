from django.db import models

from .people import Member


class Receipt(models.Model):
    """The reply to a request that worked, stored in case the page never received it."""

    member = models.ForeignKey(Member, models.CASCADE, db_index=False, related_name="+")
    # Chosen by the page, and the same each time that it sends the request.
    tap_id = models.CharField(max_length=16)
    created = models.DateTimeField(auto_now_add=True)
    # The htmx events that the reply triggered: each event's name, with its details.
    events = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["member", "tap_id"], name="one_receipt_a_tap")]
