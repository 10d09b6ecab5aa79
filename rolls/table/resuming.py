"""When a table's pages open with "Last time". Only public entries count, so no secret roll shows in it.

Nobody tells the server that the group has sat down. "Last time" is therefore on offer as a folded line from a
few hours after a session. The next session's start brings it back for whoever closed it on an earlier day.
"""

from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property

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

    @cached_property
    def is_unfolded(self) -> bool:
        """Tell whether "Last time" opens whole: once the GM begins play, until a scene needs the room."""
        if self.session is None:
            return False
        kind, called = _opener(self.session)
        is_stray_roll = kind in ROLL_KINDS and (called is None or called < self.left_off)
        return not (is_stray_roll or heard_at_table().filter(session=self.session, kind=Kind.SCENE).exists())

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
        # A last roll just after the evening's end opens a session too, but resumes nothing.
        case [current, last] if current.created - last.heard > BREAK or _opener(current)[0] == Kind.TABLE:
            return Resumption(last.heard, current)
    return None


def _opener(session: PlaySession) -> tuple[str, datetime | None]:
    """Find the kind of entry that opened the session, and when any call that it answers was made.

    The GM's Start makes a `TABLE` entry.
    """
    public = heard_at_table().filter(session=session).order_by("number")
    openers = public.filter(kind__in=(Kind.TABLE, *ROLL_KINDS, Kind.MOVE, Kind.SCENE, Kind.ROUND))
    return openers.values_list("kind", "call__created").first() or ("", None)
