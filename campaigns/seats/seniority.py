"""An earlier GM outranks a later one, so a co-GM cannot remove the GM who promoted them."""

from datetime import datetime, timedelta

from django.db.models import Max, QuerySet
from django.utils import timezone

from campaigns.models import Member


def _other_gms(member: Member) -> QuerySet[Member]:
    gms = Member.objects.filter(campaign_id=member.campaign_id, is_gm=True, removed=False)
    return gms.exclude(user=None).exclude(pk=member.pk)


def outranks(gm: Member, other: Member) -> bool:
    return not other.is_gm or other.user_id is None or _since(gm) < _since(other)


def seat_lock(by: Member, member: Member) -> str:
    """Say why `by` cannot change the member's seat; empty when they can."""
    if member.removed:
        return f"{member.name} is no longer at this table."
    if not by.is_gm or not (member == by or outranks(by, member)):
        return f"Only {member.name}, or someone who was a GM before them, can change that seat."
    return ""


def is_first_gm(gm: Member) -> bool:
    return all(outranks(gm, other) for other in _other_gms(gm))


def is_last_gm(member: Member) -> bool:
    return member.is_gm and not _other_gms(member).exists()


def promotion_time(member: Member) -> datetime:
    """Return now, or just after the latest promotion if the clock has been set back since."""
    now, latest = timezone.now(), _other_gms(member).aggregate(latest=Max("promoted"))["latest"]
    return max(now, latest + timedelta(microseconds=1)) if latest else now


def _since(gm: Member) -> tuple[bool, datetime]:
    return gm.promoted is not None, gm.promoted or gm.created
