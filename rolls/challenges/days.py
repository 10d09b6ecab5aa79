"""The days of a challenge that has a turn a day, counted in the time zone of the GM who set it."""

from datetime import UTC, date, datetime, time, timedelta, tzinfo
from zoneinfo import ZoneInfo

from rolls.models import Challenge


def zone_of(challenge: Challenge) -> tzinfo:
    """Return the challenge's time zone. An imported file may name one that this server doesn't know."""
    try:
        return ZoneInfo(challenge.daily_zone)
    except (KeyError, ValueError, OSError):
        return UTC


def midnight_after(day: date, zone: tzinfo) -> datetime:
    """Return the moment at which the day ends, also where daylight saving skips or repeats midnight."""
    return datetime.combine(day + timedelta(days=1), time.min, zone).astimezone(UTC)
