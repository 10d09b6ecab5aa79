"""Skill against skill. Everyone rolls without a target, and the results are compared here."""

from collections.abc import Sequence

from .values import FAILURES, SUCCESSES, Result


def contest_winner(results: Sequence[Result], target: int | None = None) -> int | None:
    """The winner's index, or None for a draw."""
    standing = {index: each.total for index, each in enumerate(results) if each.outcome not in FAILURES}
    best = max(standing.values(), default=None)
    leaders = [index for index, total in standing.items() if total == best]
    if best is None or len(leaders) > 1 or (target is not None and best < target):
        return None
    return leaders[0]


def notices(observer: Result, actor: Result) -> bool:
    if actor.outcome in FAILURES:
        return True
    if observer.outcome is not None:
        return observer.outcome in SUCCESSES
    return observer.total >= actor.total
