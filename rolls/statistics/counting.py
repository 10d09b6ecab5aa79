"""Counts rolls for the statistics. The database groups them, so Python reads one row for each group."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from django.db.models import Count, F, Q, QuerySet, Sum

from rolls.history.finder import lanes_for
from rolls.log.record import Record
from rolls.log.visibility import degree_known, target_known
from rolls.models import Entry, Kind
from rolls.play.visit import Visit
from rolls.rules.dice import RealDice
from rolls.rules.values import BODGES, CRITICALS, SUCCESSES, Outcome

from .luck import Luck

_SUCCEEDED = Q(outcome__in=SUCCESSES)
_BY_HAND = Q(faces__contains="h")
# A record stores only the fields that differ from their defaults.
_SAME_DICE = Q(chance__isnull=True, record__has_key="same_dice")


@dataclass
class Sums:
    """The counts for a part of the log. The id of a skill or character is empty if a roll has none."""

    # The number of rolls that had a target, by skill id and card title.
    checks: dict[tuple[str, str], int] = field(default_factory=dict)
    successes: dict[tuple[str, str], int] = field(default_factory=dict)
    # The number of criticals and bodges, by character id and outcome.
    naturals: dict[tuple[str, str], int] = field(default_factory=dict)
    # Luck by character id, and by whether the dice were entered by hand.
    luck: dict[tuple[str, bool], Luck] = field(default_factory=dict)
    # How often each face came up. Faces are written as in `Entry.faces`.
    faces: dict[str, int] = field(default_factory=dict)

    def add(self, visit: Visit, entries: QuerySet[Entry], after: int) -> None:
        """Add the `entries` that are numbered above `after` to the counts."""
        # Even when `after` is 0, this filter makes SQLite read the log in the order that it is stored.
        entries = entries.filter(number__gt=after)
        judged = entries.filter(level__isnull=False).values_list("skill", "what")
        for pk, what, count, made in judged.annotate(
            Count("number"), made=Count("number", filter=_SUCCEEDED)
        ):
            _add(self.checks, (pk or "", what), count)
            _add(self.successes, (pk or "", what), made)
        for pk, outcome, count in _naturals(visit, entries):
            _add(self.naturals, (pk or "", Outcome(outcome).shown_as.value), count)
        for pk, by_hand, luck in _luck(visit, entries, after):
            _add(self.luck, (pk or "", by_hand), luck)
        for faces, count in entries.values_list("faces").annotate(Count("number")).iterator():
            for face in faces.split():
                _add(self.faces, face, count)


def _add(sums: dict[Any, Any], key: object, more: int | Luck) -> None:
    sums[key] = sums[key] + more if key in sums else more


def _naturals(visit: Visit, entries: QuerySet[Entry]) -> Iterator[tuple[str | None, str, int]]:
    """Yield how often each character rolled each sort of critical and bodge.

    A try on remembered dice repeats the outcome before it, even with a new hero die or extra die.
    """
    naturals = entries.filter(degree_known(visit.viewer), kind=Kind.CHECK, outcome__in=CRITICALS + BODGES)
    naturals = naturals.exclude(faces="")
    yield from naturals.exclude(_SAME_DICE).values_list("character", "outcome").annotate(Count("number"))
    for pk, outcome, faces, stored in naturals.filter(_SAME_DICE).values_list(
        "character", "outcome", "faces", "record"
    ):
        record = Record.load(stored)
        hero_dice = sum(die.role == "hero" for die in record.result.dice)
        if len(faces.split()) > hero_dice + sum(map(len, record.extra_pool.values())):
            yield pk, outcome, 1


def _luck(visit: Visit, entries: QuerySet[Entry], after: int) -> Iterator[tuple[str | None, bool, Luck]]:
    """Yield luck by character and by real dice. A roll that reuses dice has no chance, and is left out."""
    checks = entries.filter(target_known(visit.viewer), chance__isnull=False).annotate(by_hand=_BY_HAND)
    [hero_news] = lanes_for(Kind.HERO)
    late = Entry.objects.filter(hero_news, campaign=visit.campaign, number__gt=after, redraws__isnull=False)
    late_hero = Q(hero_spent=True, pk__in=late.values("redraws"))
    groups = checks.exclude(late_hero).values_list("character", "by_hand")
    sums = groups.annotate(
        checks=Count("number"),
        successes=Count("number", filter=_SUCCEEDED),
        expected=Sum("chance"),
        variance=Sum(F("chance") - F("chance") * F("chance")),
    )
    for pk, by_hand, *figures in sums:
        yield pk, by_hand, Luck(*figures)
    bought = checks.filter(late_hero).values_list("character", "by_hand", "record")
    for pk, by_hand, record in bought.iterator():
        yield pk, by_hand, _before_hero_die(visit, Record.load(record))


def _before_hero_die(visit: Visit, record: Record) -> Luck:
    """Return a roll's luck as it was before a late hero die.

    Points are spent late on rolls that failed, so counting the successes that they bought would look like
    luck.
    """
    assert record.check
    plan = visit.ruleset.plan(replace(record.check, hero=False))
    chance = float(plan.chance() or 0)
    faces = [die.face for die in record.result.dice if die.role != "hero"]
    succeeded = plan.roll(RealDice(faces)).outcome in SUCCESSES
    return Luck(1, int(succeeded), chance, chance * (1 - chance))
