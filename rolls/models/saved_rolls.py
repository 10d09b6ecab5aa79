from django.db import models

from campaigns.models import Character, WithRandomId
from rolls.rules.notation import MAX_LABEL, MAX_LENGTH

# The most saved rolls of one character.
MAX_SAVED_ROLLS = 20


class SavedRoll(WithRandomId):
    """A free roll that is saved for a character, to be rolled again with one tap."""

    character = models.ForeignKey(Character, models.CASCADE, db_index=False, related_name="saved_rolls")
    formula = models.CharField(max_length=MAX_LENGTH)
    # What the roll is for.
    label = models.CharField(max_length=MAX_LABEL, blank=True)

    class Meta:
        ordering = ["created", "id"]
        constraints = [models.UniqueConstraint(fields=["character", "formula", "label"], name="saved_once")]

    def __str__(self) -> str:
        return f"{self.formula} # {self.label}" if self.label else self.formula
