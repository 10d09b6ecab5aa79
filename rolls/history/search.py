"""Finding entries by their words.

The text index names the passages that may match, their lines give the numbers of the entries that do, and
the log itself has the last word on filters and on who sees what.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import reduce
from operator import and_, or_

from django.db.models import QuerySet

from campaigns.models import Campaign
from rolls.log.visibility import Viewer
from rolls.models import Entry, Passage, last_number
from rolls.models.search import look_up

from . import index
from .words import keys_to_avoid, keys_to_find, mark

# How many stretches are fetched at once, after the first.
_STRETCHES_AT_ONCE = 16


@dataclass(frozen=True, eq=False)
class Term:
    """Something that every match has: the phrase, or else one of these values of `index.MARKED` fields."""

    phrase: str = ""
    values: Collection[str] = ()
    # If given, a value counts only for these entries.
    among: QuerySet[Entry] | None = None

    @property
    def spellings(self) -> list[str]:
        """What a line that matches has one of."""
        return [*filter(None, [self.phrase]), *map(mark, self.values)]


# An entry's number, and the terms that it meets only if it is `among` theirs.
Hit = tuple[int, tuple[Term, ...]]


@dataclass(frozen=True)
class Search:
    campaign: Campaign
    viewer: Viewer
    terms: list[Term]

    def hits(self, low: int, high: int, *, oldest_first: bool) -> Iterator[Hit]:
        """Yield the hits from `low` to `high` in order, and read no further than they are taken."""
        end = last_number(self.campaign.pk)
        stretches = range(index.stretch_of(low), index.stretch_of(min(high, end)) + 1)
        through, matching = self._look_up(stretches)
        if index.catch_up(self.campaign, stretches, through, end):
            through, matching = self._look_up(stretches)
        ordered = stretches if oldest_first else stretches[::-1]
        for passages in self._passages(ordered, through, matching, end):
            hits = [hit for passage in passages for hit in self._hits_in(passage) if low <= hit[0] <= high]
            yield from sorted(hits, key=lambda hit: hit[0], reverse=not oldest_first)

    def _look_up(self, stretches: range) -> tuple[dict[int, int], dict[int, list[int]]]:
        """Return how far each stretch is indexed, and the ids of its passages that may match."""
        campaign_id = self.campaign.pk
        wanted: list[list[Collection[str]]] = [
            [[index.wildcard(campaign_id)], *(keys_to_find(campaign_id, each) for each in term.spellings)]
            for term in self.terms
        ]
        unwanted = keys_to_avoid(campaign_id, (term.phrase for term in self.terms if not term.values))
        passages = Passage.objects.filter(
            campaign_id=campaign_id,
            stretch__range=(stretches.start, stretches.stop - 1),
            **index.readers_for(self.viewer),
        )
        through, matching = {}, defaultdict(list)
        for pk, stretch, last, is_match in look_up(passages, wanted, unwanted):
            through[stretch] = last
            if is_match:
                matching[stretch].append(pk)
        return through, matching

    def _passages(
        self, stretches: range, through: dict[int, int], matching: dict[int, list[int]], end: int
    ) -> Iterator[list[Passage]]:
        """Yield each stretch's passages that may match. What the index lacks is read from the log."""
        unfetched = [stretch for stretch in stretches if stretch in matching]
        fetched: dict[int, Passage] = {}
        count = 1
        for stretch in stretches:
            if unfetched[:1] == [stretch]:
                ids = [pk for each in unfetched[:count] for pk in matching[each]]
                fetched = Passage.objects.only("lines", "numbers").in_bulk(ids)
                unfetched, count = unfetched[count:], _STRETCHES_AT_ONCE
            low, high = index.span_of(stretch)
            passages = []
            # They are gone if someone has just changed one of their entries.
            if stretch in through and all(pk in fetched for pk in matching.get(stretch, ())):
                passages, low = [fetched[pk] for pk in matching.get(stretch, ())], through[stretch] + 1
            if low <= min(high, end):
                passages += index.read(self.campaign.pk, low, min(high, end))
            yield passages

    def _hits_in(self, passage: Passage) -> Iterator[Hit]:
        if not all(any(each in passage.lines for each in term.spellings) for term in self.terms):
            return
        lines = passage.lines.split("\n")
        places: Iterable[int] = range(len(lines))
        for term in self.terms:
            places = {place for each in term.spellings for place in places if each in lines[place]}
        if not places:
            return
        numbers = passage.numbers.split("\n")
        doubtful = [term for term in self.terms if term.among is not None]
        for place in places:
            doubts = tuple(term for term in doubtful if term.phrase not in lines[place])
            yield from ((int(number), doubts) for number in numbers[place].split())


def confirmed(hits: list[Hit]) -> QuerySet[Entry]:
    """Return the entries that the hits stand for. Combine them with those of one campaign."""
    alike = defaultdict(list)
    for number, doubts in hits:
        alike[doubts].append(number)
    groups = (
        reduce(and_, [term.among for term in doubts], Entry.objects.filter(number__in=numbers))
        for doubts, numbers in alike.items()
    )
    return reduce(or_, groups)
