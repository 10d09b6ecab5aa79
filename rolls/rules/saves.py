"""The share of a spell's damage that a victim takes, by the outcome of their save."""

from .health import Share
from .values import BODGES, CRITICALS, SUCCESSES, Outcome


def share_after_save(outcome: Outcome, on_success: Share, *, by_degrees: bool) -> Share:
    """Return the victim's share. Criticals and bodges matter only `by_degrees`, the rule of four degrees."""
    if by_degrees and outcome in CRITICALS:
        return "none"
    if by_degrees and outcome in BODGES:
        return "double"
    return on_success if outcome in SUCCESSES else "all"
