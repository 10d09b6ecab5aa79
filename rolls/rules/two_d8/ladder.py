"""The bonus for trying again and for helpers."""

from collections.abc import Sequence

from ..values import Modifier

# A threshold is a d8 + 3.
THRESHOLDS = range(4, 12)


def tries_bonus(tries: int, threshold: int | None) -> list[Modifier]:
    return [Modifier(f"{tries} tries", _rung(tries, threshold))] if tries > 1 else []


def helpers_bonus(leader: int, helpers: Sequence[Modifier], threshold: int | None) -> list[Modifier]:
    if not helpers:
        return []
    able = sum(helper.value >= leader - 2 for helper in helpers)
    weaker = len(helpers) - able
    counted = able + (weaker >= 3)
    note = (
        f"{counted} of {len(helpers)} counted: weaker helpers count only as a group of three"
        if weaker
        else ""
    )
    names = ", ".join(helper.label for helper in helpers)
    return [Modifier(f"Help from {names}", _rung(1 + counted, threshold), note)]


def _rung(count: int, threshold: int | None) -> int:
    if threshold is not None and count >= threshold:
        return 4
    return 2 if count >= 2 else 0
