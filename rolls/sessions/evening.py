"""A session's entries as one viewer may read them: a light row for each, and cards for those told."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

from django.db.models import QuerySet

from rolls.log.cards import Card, cards_for
from rolls.log.visibility import Viewer, addressed, degree_known, readable
from rolls.models import Entry, Kind, PlaySession
from rolls.rules.values import BODGES, CRITICALS

T = TypeVar("T")


class Row(NamedTuple):
    """Its fields are named as a query asks for them."""

    pk: str
    number: int
    kind: str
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
        """What tells its character from others: their id, or their name if they have been deleted."""
        return self.character or self.who


def rows_of(entries: QuerySet[Entry]) -> list[Row]:
    return [Row(*values) for values in entries.values_list(*Row._fields)]


class Evening:
    def __init__(self, viewer: Viewer, session: PlaySession) -> None:
        self.viewer, self.session = viewer, session
        self.entries = readable(viewer).filter(session=session, voided=False).order_by("number")
        # How many things were too many to tell.
        self.left_out = 0

    @cached_property
    def rows(self) -> list[Row]:
        """Their outcomes are as stored: ask `naturals` which of them the viewer knows to be critical."""
        return rows_of(self.entries)

    @property
    def steps(self) -> QuerySet[Entry]:
        """The changes to rounds' orders in any session, which have no cards."""
        # A step is the table's or the GM's, whichever player's tap it came from.
        known = addressed(replace(self.viewer, member_id=None))
        return known.filter(kind=Kind.STEP, outcome="", voided=False)

    @cached_property
    def naturals(self) -> set[str]:
        """The ids of the criticals and bodges."""
        known = self.entries.filter(degree_known(self.viewer), outcome__in=CRITICALS + BODGES)
        return set(known.values_list("pk", flat=True))

    @cached_property
    def last_number(self) -> int:
        """That of its last entry, whoever may see it."""
        numbers = Entry.objects.filter(session=self.session).values_list("number", flat=True)
        return numbers.order_by("number").last() or 0

    def cards(self, rows: Iterable[Row]) -> dict[str, Card]:
        """Draw cards for these, by id. One that was hidden or deleted a moment ago has none."""
        entries = Entry.objects.filter(pk__in=[row.pk for row in rows])
        return {card.id: card for card in cards_for(self.viewer, entries) if not card.blind}

    def at_most(self, most: int, things: Sequence[T]) -> list[T]:
        """Keep the first, the last and an even spread between them, so that the story reaches the end."""
        if len(things) <= most:
            return list(things)
        self.left_out += len(things) - most
        return [things[place * (len(things) - 1) // (most - 1)] for place in range(most)]
