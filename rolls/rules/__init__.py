"""The rules service: plain Python, with no Django and no I/O.

Rules take frozen values and a source of dice, and return frozen results with labelled modifiers.
"""

from .d20 import D20
from .ruleset import Ruleset
from .two_d8 import TwoD8
from .values import IllegalMove

RULESETS: dict[str, Ruleset] = {ruleset.name: ruleset for ruleset in (TwoD8(), D20())}

__all__ = ["RULESETS", "IllegalMove", "Ruleset"]
