"""What someone can tell of a check before it is rolled, given the dice and bonuses that they have seen."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from .checks import Check, Plan
from .dice import RealDice
from .ruleset import Ruleset
from .values import SUCCESSES, Outcome, Result


@dataclass(frozen=True)
class Forecast:
    # One plan for each threshold that is still possible. All are equally likely.
    plans: Sequence[Plan]
    # The faces of the first dice, where they are remembered.
    known: tuple[int, ...] = ()

    @property
    def worst(self) -> Plan:
        return min(self.plans, key=lambda plan: plan.bonus)

    @property
    def best(self) -> Plan:
        return max(self.plans, key=lambda plan: plan.bonus)

    def chance(self, of: tuple[Outcome, ...] = SUCCESSES) -> Fraction | None:
        if self.worst.target is None:
            return None
        chances = [plan.chance(self.known, of) for plan in self.plans]
        return chances[0] if len(chances) == 1 else Fraction(sum(filter(None, chances)), len(chances))

    def reach(self) -> tuple[Result, Result] | None:
        """Return the try's worst and best results, or None if any of the check's own dice is unknown."""
        throw = self.worst.throw
        if len(self.known) < throw.count:
            return None
        faces = self.known[: throw.count]
        return _at_end(self.worst, faces, best=False), _at_end(self.best, faces, best=True)


def _at_end(plan: Plan, faces: tuple[int, ...], *, best: bool) -> Result:
    """Roll a plan on known faces, with its hero die and extra dice at their best or at their worst."""
    hero = [plan.throw.hero_die if best else 1] if plan.throw.hero_die else []
    extra = [
        term.sides if best == (term.count > 0) else 1
        for term in plan.extra_dice
        for _ in range(abs(term.count))
    ]
    return plan.roll(RealDice([*faces, *hero, *extra]))


def forecast(
    ruleset: Ruleset, check: Check, thresholds: Sequence[int] = (), known: tuple[int, ...] = ()
) -> Forecast:
    """Work out a check's odds.

    `thresholds` take the place of the check's own. Raises `IllegalMove` if the check may not be made.
    """
    if not (thresholds and _climbs_ladder(check)):
        return Forecast([ruleset.plan(check)], known)
    return Forecast([ruleset.plan(replace(check, threshold=each)) for each in thresholds], known)


def thresholds_allowed(ruleset: Ruleset, thresholds: Iterable[int], seen: Iterable[Check]) -> tuple[int, ...]:
    """List the thresholds under which each check that was `seen` would have earned the bonus that it did."""
    allowed = tuple(thresholds)
    for check in filter(_climbs_ladder, seen):
        bonus = ruleset.plan(check).bonus
        allowed = tuple(
            each for each in allowed if ruleset.plan(replace(check, threshold=each)).bonus == bonus
        )
    return allowed


def _climbs_ladder(check: Check) -> bool:
    return check.tries > 1 or bool(check.helpers)
