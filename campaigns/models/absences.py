"""The times when a character was away. Challenges and fights replay them to work out whose turn it is."""

from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from typing import Any, Protocol

from django.utils import timezone

# A character's absences are [since, until] pairs of Unix times, oldest first. The absence of a character in
# reserve has None for its end.
Absences = list[list[Any]]
# Every read of a character parses its absences, and only what is still pending needs the older ones.
MOST_KEPT = 20


class _Character(Protocol):
    id: Any
    absences: Any


def is_away(absences: Absences) -> bool:
    return bool(absences) and (absences[-1][1] is None or absences[-1][1] > timezone.now().timestamp())


def is_open_ended(absences: Absences) -> bool:
    return bool(absences) and absences[-1][1] is None


def was_away(absences: Absences, time: datetime) -> bool:
    moment = time.timestamp()
    return any(since <= moment and (until is None or moment < until) for since, until in absences)


def return_time(absences: Absences) -> datetime | None:
    """Return when the present absence ends by itself, if it does."""
    if not is_away(absences) or is_open_ended(absences):
        return None
    return datetime.fromtimestamp(absences[-1][1], UTC)


def has_left_since(absences: Absences, time: datetime) -> bool:
    return bool(absences) and absences[-1][0] > time.timestamp()


def leaving(absences: Absences, length: timedelta | None) -> Absences:
    """Return the absences of a character who is away from now for this long. None sets no end."""
    now = timezone.now()
    until = None if length is None else (now + length).timestamp()
    if is_away(absences):
        return [*absences[:-1], [absences[-1][0], until]]
    return [*absences, [now.timestamp(), until]][-MOST_KEPT:]


def returning(absences: Absences) -> Absences:
    """Return the absences of a character who is back from now."""
    if not is_away(absences):
        return absences
    since, now = absences[-1][0], timezone.now().timestamp()
    # If the server's clock has been set back, the absence must still be over.
    return [*absences[:-1], [min(since, now), now]]


def comings_and_goings(characters: Iterable[_Character], start: datetime) -> list[tuple[float, str, bool]]:
    """List the absences since `start`, in order: each time, who left or came back, and whether they left."""
    found = []
    for character in characters:
        for since, until in character.absences:
            if until is None or until > start.timestamp():
                found.append((since, character.id, True))
                if until is not None and until <= timezone.now().timestamp():
                    found.append((until, character.id, False))
    return sorted(found, key=lambda each: each[0])
