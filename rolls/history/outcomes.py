"""Finding rolls by their outcome, with the outcome filter or with the outcome's name in a search."""

from functools import reduce
from operator import or_

from django.db.models import Q

from rolls.log.visibility import Viewer, degree_known, result_known, target_known
from rolls.models import Challenge
from rolls.models.search_text import plain
from rolls.rules.values import BODGES, CRITICALS, FAILURES, SUCCESSES, Outcome
from rolls.wording import plural

# The filter's choices. An automatic success is not one: under a hidden target it would name the difficulty.
OUTCOMES: dict[str, tuple[str, ...]] = {
    "success": SUCCESSES,
    "failure": FAILURES,
    "fluke": CRITICALS,
    "bodge": BODGES,
    "won": (Challenge.State.WON,),
    "lost": (Challenge.State.LOST,),
}
CRITICAL_CHOICES = ("fluke", "bodge")


def outcome_known(choice: str, viewer: Viewer) -> Q:
    """Narrow `visibility.visible` to the entries that the viewer may find by this choice of the filter."""
    degree = degree_known(viewer) if choice in CRITICAL_CHOICES else Q()
    return Q(voided=False) & result_known(viewer) & degree


def rolls_with_outcome_named(phrase: str, viewer: Viewer) -> Q:
    """Match the rolls whose outcome has the phrase in its name. The condition is empty if no name has it."""

    def chosen(choice: str) -> Q:
        return Q(outcome__in=OUTCOMES[choice]) & outcome_known(choice, viewer)

    rolls_by_name = {
        Outcome.SUCCESS: chosen("success"),
        Outcome.FAILURE: chosen("failure"),
        Outcome.CRITICAL: chosen("fluke"),
        Outcome.BODGE: chosen("bodge"),
        Outcome.AUTO_SUCCESS: Q(outcome=Outcome.AUTO_SUCCESS) & chosen("success") & target_known(viewer),
        Outcome.AUTO_FAILURE: Q(outcome=Outcome.AUTO_FAILURE) & chosen("failure"),
    }
    name_of = viewer.ruleset.name_of
    named = (rolls for outcome, rolls in rolls_by_name.items() if _has_words(name_of(outcome), phrase))
    return reduce(or_, named, Q())


def _has_words(name: str, phrase: str) -> bool:
    """Tell whether the phrase is whole words of the name, or of the name's plural."""
    return any(f" {phrase} " in f" {plain(each)} " for each in (name, plural(name)))
