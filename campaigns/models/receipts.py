from django.db import models

from .people import Member


class Receipt(models.Model):
    """The reply to a request that worked, kept in case the page that sent it never heard the reply."""

    member = models.ForeignKey(Member, models.CASCADE, db_index=False, related_name="+")
    # Chosen by the page, and the same each time that it sends the request.
    tap_id = models.CharField(max_length=16)
    created = models.DateTimeField(auto_now_add=True)
    # What the reply had the page do: each event's name, with its details.
    events = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["member", "tap_id"], name="one_receipt_a_tap")]
