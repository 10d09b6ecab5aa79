"""Each ruleset's form: the fields that fill its options."""

from .base import Occasion, RulesetForm
from .d20 import D20Form
from .two_d8 import TwoD8Form

FORMS: dict[str, RulesetForm] = {"2d8": TwoD8Form(), "d20": D20Form()}

__all__ = ["FORMS", "Occasion"]
