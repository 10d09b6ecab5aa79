"""Merging and deleting sessions. Their entries move in short writes, so that a long log stalls no table.

A session is deleted only once it is empty. If the work is cut short, the same request finishes it.
"""

from django.db.models import QuerySet

from campaigns.models import Member
from campaigns.support.pasted import published
from campaigns.support.refusal import Refusal
from campaigns.support.writing import short_write
from rolls.log.live import nudge, topics
from rolls.models import Entry, FormerSession, PlaySession
from rolls.models.log import SUMMARY_LENGTH

BATCH = 500


def session_before(session: PlaySession) -> PlaySession | None:
    return PlaySession.objects.filter(campaign=session.campaign_id, number__lt=session.number).first()


def merge_session(*, by: Member, session_id: str, into_id: str) -> None:
    """Move a session's entries to the session before it, along with the entries between the two sessions."""
    while True:
        with short_write(by.campaign):
            later = by.campaign.play_sessions.filter(pk=session_id).first()
            if later is None:
                return
            earlier = session_before(later)
            if earlier is None or earlier.pk != into_id:
                raise Refusal("The session before this one is no longer there. Reload the page.")
            summary = _both_summaries(earlier, later)
            if not (_move(_between(earlier, later), earlier) or _move(_entries(later), earlier)):
                earlier.name, earlier.summary = earlier.name or later.name, summary
                earlier.save(update_fields=["name", "summary"])
                _remove(later, merged_into=earlier)


def delete_session(*, by: Member, session_id: str) -> None:
    """Delete a session but not its entries. The newest entries leave first, which ends an open session."""
    while True:
        with short_write(by.campaign):
            session = by.campaign.play_sessions.filter(pk=session_id).first()
            if session is None:
                return
            if not _move(_entries(session).reverse(), None):
                _remove(session)


def _both_summaries(earlier: PlaySession, later: PlaySession) -> str:
    summary = "\n\n".join(filter(None, [earlier.summary, later.summary]))
    if len(summary) > SUMMARY_LENGTH:
        raise Refusal(f"Together the summaries are over {SUMMARY_LENGTH:,} characters. Shorten one first.")
    # Joining can change what is private: an open comment runs on into the second summary, and front matter
    # must come first.
    if published(summary).split() != [*published(earlier.summary).split(), *published(later.summary).split()]:
        raise Refusal("Remove the comments and front matter from the two summaries first.")
    return summary


def _entries(session: PlaySession) -> QuerySet[Entry]:
    return Entry.objects.filter(session=session).order_by("number")


def _between(earlier: PlaySession, later: PlaySession) -> QuerySet[Entry]:
    last, first = _entries(earlier).last(), _entries(later).first()
    if not (last and first):
        return Entry.objects.none()
    loose = Entry.objects.filter(campaign=later.campaign_id, session=None)
    return loose.filter(number__range=(last.number, first.number)).order_by("number")


def _move(entries: QuerySet[Entry], to: PlaySession | None) -> int:
    """Move the first batch of the entries to the session, and return how many were moved."""
    return Entry.objects.filter(pk__in=list(entries.values_list("pk", flat=True)[:BATCH])).update(session=to)


def _remove(session: PlaySession, merged_into: PlaySession | None = None) -> None:
    """Delete an empty session.

    Its number stays taken, and its links lead to the session that has its entries.
    """
    FormerSession.objects.filter(merged_into=session).update(merged_into=merged_into)
    FormerSession.objects.create(
        pk=session.pk, campaign_id=session.campaign_id, number=session.number, merged_into=merged_into
    )
    session.delete()
    for topic in (topics.BOARD, topics.RESET):
        nudge(session.campaign_id, topic)
