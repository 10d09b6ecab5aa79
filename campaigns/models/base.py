import secrets

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils import timezone

NAME_LENGTH = 60
DESCRIPTION_LENGTH = 120


def new_id() -> str:
    return secrets.token_hex(8)


class WithRandomId(models.Model):
    """A row with a random id. Gaps in sequential ids would give away secret rolls, drafts and NPCs."""

    id = models.CharField(primary_key=True, max_length=16, default=new_id, editable=False)
    created = models.DateTimeField(default=timezone.now, editable=False)

    class Meta:
        abstract = True


def between(low: int, high: int) -> list[MinValueValidator | MaxValueValidator]:
    return [MinValueValidator(low), MaxValueValidator(high)]
