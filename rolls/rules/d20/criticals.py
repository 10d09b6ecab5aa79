"""How a d20 is graded, under each value of the house rule for criticals."""

from ..checks import Grade
from ..ruleset import Natural, Rule
from ..values import Outcome, reached
from .options import House

MARGIN = 10
NATURALS = {
    Outcome.BODGE: Natural(
        "Critical failure", Rule("criticals", "A kept 1 is a critical failure, whatever the result.")
    ),
    Outcome.CRITICAL: Natural(
        "Critical success", Rule("criticals", "A kept 20 is a critical success, whatever the result.")
    ),
}
DEGREES_RULE = Rule(
    "criticals",
    f"Reaching the target succeeds, and {MARGIN} or more above or below it is critical. "
    "A kept 20 then moves one step up, and a kept 1 one down.",
)
_DEGREES = (Outcome.MARGIN_BODGE, Outcome.FAILURE, Outcome.SUCCESS, Outcome.MARGIN_CRITICAL)


def grader(house: House, *, attack: bool) -> Grade:
    if house.criticals == "degrees":
        return _by_degrees
    if house.criticals == "always" or (house.criticals == "attacks" and attack):
        return _by_naturals
    return _plainly


def _plainly(kept: tuple[int, ...], hero: int | None, needed: int | None) -> Outcome | None:
    return reached(kept[0], needed)


def _by_naturals(kept: tuple[int, ...], hero: int | None, needed: int | None) -> Outcome | None:
    return {20: Outcome.CRITICAL, 1: Outcome.BODGE}.get(kept[0]) or reached(kept[0], needed)


def _by_degrees(kept: tuple[int, ...], hero: int | None, needed: int | None) -> Outcome | None:
    if needed is None:
        return None
    [face] = kept
    margin = face - needed
    # A natural 20 or 1 doesn't depend on the size of the margin, so it is shown even under a hidden target.
    if face == 20 and margin >= 0:
        return Outcome.CRITICAL
    if face == 1 and margin < 0:
        return Outcome.BODGE
    degree = (margin > -MARGIN) + (margin >= 0) + (margin >= MARGIN)
    return _DEGREES[degree + (face == 20) - (face == 1)]
