"""The names that cards give outcomes, as words of a search."""

from dataclasses import dataclass, field

from django.db.models import Q

from rolls.log.visibility import Viewer, target_known
from rolls.rules.values import Outcome
from rolls.wording import plural

from .words import plain


@dataclass(frozen=True)
class Verdict:
    """An outcome that cards name, and the choice of the outcome filter that finds those cards."""

    outcome: Outcome
    choice: str
    # Whether the name means this outcome alone, and not all that the choice finds.
    is_alone: bool = False
    condition: Q = field(default_factory=Q)


def verdicts_named(phrase: str, viewer: Viewer) -> list[Verdict]:
    """List those that have the phrase as whole words of their name, or of its plural."""
    verdicts = [
        Verdict(Outcome.SUCCESS, "success"),
        Verdict(Outcome.FAILURE, "failure"),
        Verdict(Outcome.CRITICAL, "fluke"),
        Verdict(Outcome.BODGE, "bodge"),
        Verdict(Outcome.AUTO_SUCCESS, "success", is_alone=True, condition=target_known(viewer)),
        Verdict(Outcome.AUTO_FAILURE, "failure", is_alone=True),
    ]
    return [each for each in verdicts if _is_in(phrase, viewer.ruleset.name_of(each.outcome))]


def _is_in(phrase: str, name: str) -> bool:
    return any(f" {phrase} " in f" {plain(each)} " for each in (name, plural(name)))
