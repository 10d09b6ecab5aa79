"""When a table's pages open with "Last time". Only public entries count, so no secret roll shows in it.

Nobody tells the server that the group has sat down. "Last time" is therefore on offer as a folded line from a
few hours after a session. The next session's start opens it, also for whoever closed it on an earlier day.
"""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import OuterRef, Subquery
from django.utils import timezone

from campaigns.models import Member
from rolls.log.entries import SESSION_GAP, heard_at_table
from rolls.models import ROLL_KINDS, Kind, PlaySession

# Two moments that are further apart than this belong to different evenings.
BREAK = timedelta(hours=6)


@dataclass(frozen=True)
class Resumption:
    # When the last session ended or fell silent.
    left_off: datetime
    # The session with which play has resumed, or None while the table is between sessions.
    session: PlaySession | None = None

    def is_closed_by(self, member: Member) -> bool:
        since = self.session.created - BREAK if self.session else self.left_off
        return member.last_time_closed is not None and member.last_time_closed > since


def has_closed_tonight(member: Member) -> bool:
    """Tell, with no query, whether the member has closed "Last time" so lately that none can be due."""
    return member.last_time_closed is not None and timezone.now() - member.last_time_closed < BREAK


def resumption(campaign_id: str) -> Resumption | None:
    """Say how play is resuming, or return None during the first session and just after any session."""
    last_public = heard_at_table().filter(session=OuterRef("pk"))
    sessions = PlaySession.objects.filter(campaign=campaign_id).annotate(
        heard=Subquery(last_public.values("created")[:1]), last_kind=Subquery(last_public.values("kind")[:1])
    )
    match [each for each in sessions.defer("summary")[:2] if each.heard]:
        case [newest, *_] if newest.last_kind == Kind.SESSION_END:
            return Resumption(newest.heard) if timezone.now() - newest.heard > BREAK else None
        case [newest, *_] if timezone.now() - newest.heard > SESSION_GAP:
            return Resumption(newest.heard)
        case [current, last] if current.created - last.heard > BREAK or _was_started_by_gm(current):
            return Resumption(last.heard, current)
    return None


def _was_started_by_gm(session: PlaySession) -> bool:
    """Tell a session that the GM started from one that a last roll opened, just after the evening's end."""
    public = heard_at_table().filter(session=session).order_by("number")
    openers = public.filter(kind__in=(Kind.TABLE, *ROLL_KINDS, Kind.MOVE, Kind.SCENE, Kind.ROUND))
    return openers.values_list("kind", flat=True).first() == Kind.TABLE
