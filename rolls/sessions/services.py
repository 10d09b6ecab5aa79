"""Starting, naming and ending a session.

Repeating any of these changes nothing, so a double tap is harmless.
"""

from django.utils import timezone

from campaigns.models import Member
from campaigns.support.writing import writing
from rolls.calls.clues import show_held_clues
from rolls.log.entries import new_session, open_session_id, post_news
from rolls.log.live import nudge, topics
from rolls.models import Kind, PlaySession


def start_session(*, by: Member, name: str, key: str | None = None) -> None:
    """Start a session, unless one is open or this `key` has already started one."""
    with writing(by.campaign):
        is_repeat = key and by.campaign.entries.filter(key=key).exists()
        if not is_repeat and not open_session_id(by.campaign_id):
            session = new_session(by.campaign_id, name)
            post_news(by, Kind.TABLE, f"Session {session.number} begins", session=session, key=key)
            nudge(by.campaign_id, topics.BOARD)


def name_session(*, by: Member, session_id: str, name: str) -> None:
    with writing(by.campaign):
        if by.campaign.play_sessions.filter(pk=session_id).exclude(name=name).update(name=name):
            # The session's heading is in the log of every open page.
            nudge(by.campaign_id, topics.RESET)


def write_summary(*, by: Member, session_id: str, summary: str) -> None:
    with writing(by.campaign):
        by.campaign.play_sessions.filter(pk=session_id).update(summary=summary)
        # Open pages may show the summary as "Last time".
        nudge(by.campaign_id, topics.RESET)


def close_last_time(member: Member) -> None:
    with writing(member.campaign):
        Member.objects.filter(pk=member.pk).update(last_time_closed=timezone.now())
        nudge(member.campaign_id, topics.LAST_TIME, [member.pk])


def end_session(*, by: Member, session: PlaySession, name: str) -> None:
    with writing(by.campaign):
        if open_session_id(by.campaign_id) == session.pk:
            show_held_clues(by.campaign_id)
            post_news(by, Kind.SESSION_END, f"Session {session.number} ends", session=session)
            nudge(by.campaign_id, topics.LAST_TIME)
            nudge(by.campaign_id, topics.BOARD)
        name_session(by=by, session_id=session.pk, name=name)
