"""Any public roll opens a session. This tells an evening that a GM ran from stray rolls in the week."""

from django.db.models import Q, QuerySet

from campaigns.support.pasted import published
from rolls.log.entries import LEAD_IN, heard_at_table
from rolls.models import Kind, PlaySession

# A session with fewer public entries than this may be no more than someone trying the dice on a weekday.
FEW_ENTRIES = 5
# How many sessions are searched for one that was a real evening.
LOOK_BACK = 7


def last_evening(sessions: QuerySet[PlaySession]) -> PlaySession | None:
    """Find the newest of these sessions that was an evening, or failing that the newest."""
    newest = list(sessions[:LOOK_BACK])
    return next(filter(was_an_evening, newest), newest[0]) if newest else None


def was_an_evening(session: PlaySession) -> bool:
    """Daily moves prove nothing, nor do late answers to an earlier evening's calls and challenges."""
    if session.name or published(session.summary).strip():
        return True
    entries = heard_at_table().filter(session=session)
    if entries[FEW_ENTRIES - 1 :].exists() and entries.filter(author__is_gm=True).exists():
        return True
    since = session.created - LEAD_IN
    asked = Q(call__created__gte=since) | Q(challenge__created__gte=since)
    return entries.filter(asked | Q(kind__in=(Kind.SCENE, Kind.ROUND))).exists()
