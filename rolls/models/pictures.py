from django.db import models

from campaigns.models import Campaign, WithRandomId

# The most pictures in a campaign, and the largest that one is stored. The limits on files follow from these.
MAX_PICTURES = 200
MAX_PICTURE_BYTES = 2**19


class PictureManager(models.Manager["Picture"]):
    def get_queryset(self) -> models.QuerySet["Picture"]:
        """Leave the bytes in the database until they are asked for."""
        return super().get_queryset().defer("jpeg")


class Picture(WithRandomId):
    """The picture of one scene, which the cards that the scene was posted as show too. It never changes."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, db_index=False, related_name="pictures")
    jpeg = models.BinaryField(max_length=MAX_PICTURE_BYTES)

    objects = PictureManager()

    class Meta:
        # An export reads in this order. Without the index, the database would sort all the bytes.
        indexes = [models.Index(fields=["campaign", "created", "id"], name="pictures_in_order")]
