"""Free rolls, written like 3d6+2, 4d6kh3 or 6x4d6dl1."""

from .formula import MAX_BONUS, MAX_DICE, MAX_LABEL, MAX_LENGTH, MAX_RESULT, MAX_SIDES, Formula
from .reading import read
from .rolling import roll
from .workings import FreeRoll, Term

__all__ = [
    "MAX_BONUS",
    "MAX_DICE",
    "MAX_LABEL",
    "MAX_LENGTH",
    "MAX_RESULT",
    "MAX_SIDES",
    "Formula",
    "FreeRoll",
    "Term",
    "read",
    "roll",
]
