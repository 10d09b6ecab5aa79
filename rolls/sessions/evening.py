"""A session's entries as one viewer may read them: a few columns of each, and the recap's cards."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

from django.db.models import Q, QuerySet

from campaigns.models import Character
from rolls.log.cards import Card, cards_for
from rolls.log.entries import open_session_id
from rolls.log.visibility import Viewer, addressed, degree_known, readable
from rolls.models import CLUE_KINDS, Audience, Entry, Kind, PlaySession, last_number
from rolls.rules.values import BODGES, CRITICALS

from .strays import last_evening

T = TypeVar("T")
# What a recap tells of the days between sessions.
_BETWEEN_SESSIONS = (
    Q(challenge__daily_zone__gt="")
    | Q(kind=Kind.GROWTH, audience=Audience.EVERYONE)
    | Q(kind__in=CLUE_KINDS)
    | Q(outcome__in=Character.FAREWELLS)
)


class EntryRow(NamedTuple):
    """The columns of an entry that a recap needs. The fields are named as the query's lookups."""

    pk: str
    number: int
    kind: str
    audience: str
    character: str | None
    who: str
    what: str
    outcome: str
    level: int | None
    hero_spent: bool
    move: dict[str, Any] | None
    redraws: str | None
    challenge: str | None
    call: str | None
    call__mode: str | None
    call__reason: str | None
    round__number: int | None
    hit__round: str | None

    @property
    def act(self) -> str | None:
        """What a challenge's move or a round's step did."""
        return (self.move or {}).get("act")

    @property
    def person(self) -> str:
        """The character's id, or their name if the character has been deleted."""
        return self.character or self.who


def rows_of(entries: QuerySet[Entry]) -> list[EntryRow]:
    return [EntryRow(*values) for values in entries.values_list(*EntryRow._fields)]


class Evening:
    """A session and, `with_interval`, what happened between the evening before it and this one."""

    def __init__(self, viewer: Viewer, session: PlaySession, *, with_interval: bool = True) -> None:
        self.viewer, self.session, self._with_interval = viewer, session, with_interval
        self._known = readable(viewer).filter(voided=False).order_by("number")
        self.entries = self._known.filter(session=session)
        # How many things the recap has left out for lack of room.
        self.left_out = 0

    @cached_property
    def rows(self) -> list[EntryRow]:
        """The entries to tell of.

        Outcomes are as stored, so ask `naturals` which criticals the viewer knows of.
        """
        return [*self._interval_rows, *rows_of(self.entries)]

    @property
    def interval_numbers(self) -> set[int]:
        return {row.number for row in self._interval_rows}

    @cached_property
    def _interval_rows(self) -> list[EntryRow]:
        if not (self._with_interval and (first := self._numbers.first())):
            return []
        sessions = PlaySession.objects.filter(campaign=self.session.campaign_id)
        before = last_evening(sessions.filter(number__lt=self.session.number))
        after = Evening(self.viewer, before).last_number if before else 0
        return rows_of(self._known.filter(_BETWEEN_SESSIONS, number__gt=after, number__lt=first))

    @property
    def _numbers(self) -> QuerySet[Entry, int]:
        return Entry.objects.filter(session=self.session).order_by("number").values_list("number", flat=True)

    @property
    def steps(self) -> QuerySet[Entry]:
        """The steps of rounds in any session. A step changes a round's order, and has no card."""
        # Whether a player sees a step depends only on its audience, even if that player made the step.
        known = addressed(replace(self.viewer, member_id=None))
        return known.filter(kind=Kind.STEP, outcome="", voided=False)

    @cached_property
    def naturals(self) -> set[str]:
        """The ids of the criticals and bodges."""
        known = self.entries.filter(degree_known(self.viewer), outcome__in=CRITICALS + BODGES)
        return set(known.values_list("pk", flat=True))

    @cached_property
    def last_number(self) -> int:
        """The number of the session's last entry, whoever may see that entry."""
        return self._numbers.last() or 0

    def cards(self, rows: Iterable[EntryRow]) -> dict[str, Card]:
        """Return the rows' cards by entry id.

        An entry that was hidden or deleted a moment ago has no card.
        """
        entries = Entry.objects.filter(pk__in=[row.pk for row in rows])
        return {card.id: card for card in cards_for(self.viewer, entries) if not card.blind}

    def at_most(self, most: int, things: Sequence[T]) -> list[T]:
        """Pick the first thing, the last and an even spread between them, so the story reaches its end."""
        if len(things) <= most:
            return list(things)
        self.left_out += len(things) - most
        return [things[place * (len(things) - 1) // (most - 1)] for place in range(most)]


class Interval(Evening):
    """What has happened since a session, of the kinds that a recap tells of between sessions."""

    def __init__(self, viewer: Viewer, session: PlaySession) -> None:
        super().__init__(viewer, session, with_interval=False)
        after = self._numbers.last() or 0
        self.last_number = last_number(viewer.campaign_id)
        self.entries = self._known.filter(_BETWEEN_SESSIONS, number__gt=after)
        if tonight := open_session_id(viewer.campaign_id):
            # A session takes in the daily moves of the hours before it, and those are still news.
            self.entries = self.entries.filter(~Q(session=tonight) | Q(challenge__daily_zone__gt=""))

    @property
    def steps(self) -> QuerySet[Entry]:
        return Entry.objects.none()
