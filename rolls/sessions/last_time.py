"""What "Last time" says: the last evening in short, what has happened since, and what is still pending."""

from collections.abc import Iterator
from datetime import datetime
from functools import cached_property

from campaigns.support.pasted import published
from rolls.log.entries import open_session_id
from rolls.log.visibility import Viewer
from rolls.models import PlaySession
from rolls.table.board import Board
from rolls.table.sections import sections_of

from .evening import Evening, Interval
from .lines import Line, story_lines
from .recap import Recap
from .strays import last_evening

# The most lines about the evening, and about the days since.
MOST_LINES, MOST_LINES_SINCE = 6, 4


class LastTime:
    def __init__(self, viewer: Viewer, session: PlaySession) -> None:
        self.viewer, self.session = viewer, session

    @cached_property
    def lines(self) -> list[Line]:
        """The short recap, which stands in for a summary. A challenge that has moved on since is left out."""
        moved_on = {line.challenge_id for line in self.lines_since if line.challenge_id}
        lines = story_lines(Recap(Evening(self.viewer, self.session, with_interval=False)))
        return _shortened([line for line in lines if line.challenge_id not in moved_on], MOST_LINES)

    @cached_property
    def lines_since(self) -> list[Line]:
        return _shortened(list(story_lines(Recap(Interval(self.viewer, self.session)))), MOST_LINES_SINCE)

    @property
    def challenges_told(self) -> set[str]:
        """The ids of the challenges that the lines on show tell of."""
        lines = [] if published(self.session.summary).strip() else self.lines
        return {line.challenge_id for line in (*lines, *self.lines_since)}


def last_time_for(viewer: Viewer) -> LastTime | None:
    """Find the last evening that is over, or failing that the last session that is over."""
    sessions = PlaySession.objects.filter(campaign=viewer.campaign_id)
    session = last_evening(sessions.exclude(pk=open_session_id(viewer.campaign_id)))
    return LastTime(viewer, session) if session else None


def _shortened(lines: list[Line], most: int) -> list[Line]:
    """Keep the lines that matter most, and among equals the latest, in the order of play."""
    places = sorted(range(len(lines)), key=lambda place: (lines[place].rank, -place))
    return [lines[place] for place in sorted(places[:most])]


def still_pending(board: Board, made_before: datetime) -> Iterator[tuple[str, str]]:
    """List the challenges, calls and fight that the viewer's board carries over, by panel id and title."""
    sections = sections_of(board)
    for name in ("challenge", "call", "round"):
        for part in sections[name](board, "") if name in sections else ():
            panel = part.context["panel"]
            if name == "round":
                fight = panel.state.round
                if fight.created < made_before:
                    yield fight.pk, f"The fight, in round {fight.number}"
            elif part.created and part.created < made_before:
                said = panel.challenge.name if name == "challenge" else panel.call.reason
                yield part.name, published(said).strip() or panel.title
