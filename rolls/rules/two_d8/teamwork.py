"""Combined strength, and splitting a task."""

from ..checks import Plan, Throw
from ..inputs import CombinedStrength
from ..modifiers import read_modifier
from ..ruleset import Difficulty, Rule, StrengthRules, difficulty_name
from ..values import Modifier, Outcome, reached
from .options import Options

SPLIT_BONUS = Modifier("Split task", 1)


class TwoD8Strength(StrengthRules):
    rule = Rule("combined-strength", "Each further pair of hands adds 1 less.")
    difficulties = (
        Difficulty(0, "Light"),
        Difficulty(2, "Awkward"),
        Difficulty(4, "Heavy"),
        Difficulty(6, "Massive"),
        Difficulty(9, "Colossal"),
    )

    def plan(self, group: CombinedStrength) -> Plan:
        flat = read_modifier(Options(**group.options).flat)
        modifiers = (
            *shares(group),
            Modifier("Combined strength", -9, "2d8 − 9"),
            *flat.extras("Flat modifier"),
        )
        return Plan(
            Throw(2, 8, 2),
            _grade,
            modifiers,
            group.target,
            difficulty=difficulty_name(self.difficulties, group.target, group.options),
            extra_dice=flat.extra_dice("Flat modifier"),
        )


def _grade(kept: tuple[int, ...], hero: int | None, needed: int | None) -> Outcome | None:
    return reached(sum(kept), needed)


def shares(group: CombinedStrength) -> list[Modifier]:
    """List what each member of the group adds, strongest first."""
    strongest, *others = sorted(group.strengths, key=lambda each: -each.value)
    return [strongest, *(_share(each, place) for place, each in enumerate(others))]


def _share(strength: Modifier, less: int) -> Modifier:
    left = strength.value - less
    note = "nobody but the strongest counts below 0" if left < 0 else f"{strength.value:+}, less {less}"
    return strength if left >= 0 and not less else Modifier(strength.label, max(left, 0), note)
