"""Finds a page of a filtered log by its indexes. Only a search has to read through the log.

A database finds the next thirty matches at once only if one index holds exactly the matches, in order. So a
filter is split into lanes, each with one kind and one outcome, which the indexes of `Entry` fit. Sessions,
dates and cursors all become one range of entry numbers.
"""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from datetime import datetime

from django.db.models import Q, QuerySet

from campaigns.models import Character
from rolls.models import Challenge, Entry, Kind
from rolls.rules.values import Outcome

BATCH = 500
# Any entry may have no outcome. An entry of these kinds may also have one of the listed outcomes.
_OUTCOMES: dict[str, tuple[str, ...]] = {
    Kind.CHECK: tuple(Outcome),
    Kind.STRENGTH: (Outcome.SUCCESS, Outcome.FAILURE),
    # A death save is a free roll.
    Kind.FREE: (Outcome.SUCCESS, Outcome.FAILURE),
    Kind.CHALLENGE: (Challenge.State.WON, Challenge.State.LOST),
    Kind.CONDITION: tuple(Character.Mark),
    Kind.HEALTH: tuple(Character.Mark),
}


def lanes_for(kind: str = "", outcomes: Collection[str] = (), *, by_skill: bool = False) -> list[Q]:
    """Return conditions that no entry meets twice, and that together match the kind and any outcome."""
    if not (kind or outcomes or by_skill):
        return [Q()]
    pairs = [
        (each, outcome)
        for each in ([kind] if kind else _OUTCOMES)
        for outcome in ("", *_OUTCOMES.get(each, ()))
        if not outcomes or outcome in outcomes
    ]
    if by_skill:
        # Only checks and moves have a skill, and naming the kind would send SQLite to the wrong index.
        return [Q(outcome=outcome, move__isnull=True) for each, outcome in pairs if each == Kind.CHECK]
    return [Q(kind=each, outcome=outcome) for each, outcome in pairs]


@dataclass(frozen=True)
class Finder:
    """Finds the `entries` that are in one of the lanes and are numbered from `low` to `high`."""

    campaign_id: str
    entries: QuerySet[Entry]
    lanes: list[Q]
    low: int = 0
    high: int = 2**62

    def before(self, number: int) -> "Finder":
        return replace(self, high=min(self.high, number - 1))

    def after(self, number: int) -> "Finder":
        return replace(self, low=max(self.low, number + 1))

    def during(self, **link: str) -> "Finder":
        """Narrow the range to the first and last entries with this link, such as `session=...`.

        For a play session, every entry in that range belongs to the session.
        """
        numbers = Entry.objects.filter(**link).order_by("number").values_list("number", flat=True)
        return self.after((numbers.first() or 1) - 1).before((numbers.last() or 0) + 1)

    def since(self, moment: datetime) -> "Finder":
        return self.after(self._last_before(moment))

    def until(self, moment: datetime) -> "Finder":
        return self.before(self._last_before(moment) + 1)

    def find(self, count: int, *, oldest_first: bool = False) -> list[Entry]:
        order = "number" if oldest_first else "-number"
        within = self.entries.filter(number__range=(self.low, self.high)).order_by(order)
        if len(self.lanes) == 1:
            return list(within.filter(self.lanes[0])[:count])
        numbers = within.values_list("number", flat=True)
        found = [number for lane in self.lanes for number in numbers.filter(lane)[:count]]
        found.sort(reverse=not oldest_first)
        entries = Entry.objects.filter(campaign_id=self.campaign_id, number__in=found[:count])
        return list(entries.order_by(order))

    def batches(self, *, oldest_first: bool = False) -> Iterator[list[Entry]]:
        """Yield every match, with no cursor or transaction left open while a slow reader takes them."""
        rest = self
        while batch := rest.find(BATCH, oldest_first=oldest_first):
            yield batch
            rest = rest.after(batch[-1].number) if oldest_first else rest.before(batch[-1].number)

    def _last_before(self, moment: datetime) -> int:
        earlier = Entry.objects.filter(campaign_id=self.campaign_id, created__lt=moment)
        return earlier.order_by("-created").values_list("number", flat=True).first() or 0
