from django.db import models

from campaigns.models import Campaign


class Subtotal(models.Model):
    """Statistics of the older part of a log. It can be counted again, so a migration may simply delete it."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, db_index=False, related_name="+")
    # The viewer, and the character whose rolls are counted.
    scope = models.CharField(max_length=40)
    # The sums cover the entries up to this number, as they were when the log's last number was `seen`.
    through = models.PositiveBigIntegerField()
    seen = models.PositiveBigIntegerField()
    sums = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "scope"], name="subtotal_scopes")]
