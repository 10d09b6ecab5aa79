"""Combined strength, and splitting a task."""

from ..checks import Plan, Throw
from ..inputs import CombinedStrength
from ..ruleset import Rule, StrengthRules
from ..values import Modifier, if_any, reached
from .options import Options

SPLIT_BONUS = Modifier("Split task", 1)


class TwoD8Strength(StrengthRules):
    rule = Rule("combined-strength", "Each further pair of hands adds 1 less.")

    def plan(self, group: CombinedStrength) -> Plan:
        flat = if_any("Flat modifier", Options(**group.options).flat)
        modifiers = (*shares(group), Modifier("Combined strength", -9, "2d8 − 9"), *flat)
        return Plan(
            Throw(2, 8, 2), lambda kept, _, needed: reached(sum(kept), needed), modifiers, group.target
        )


def shares(group: CombinedStrength) -> list[Modifier]:
    """What each adds, strongest first."""
    strongest, *others = sorted(group.strengths, key=lambda each: -each.value)
    return [strongest, *(_share(each, place) for place, each in enumerate(others))]


def _share(strength: Modifier, less: int) -> Modifier:
    left = strength.value - less
    note = "nobody but the strongest counts below 0" if left < 0 else f"{strength.value:+}, less {less}"
    return strength if left >= 0 and not less else Modifier(strength.label, max(left, 0), note)
