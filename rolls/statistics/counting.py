"""The database does the counting, so that Python meets a row for each group and not for each roll."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from django.db.models import Count, F, Q, QuerySet, Sum

from rolls.history.finder import lanes_for
from rolls.log.record import Record
from rolls.log.visibility import degree_known, target_known
from rolls.models import Entry, Kind
from rolls.play.visit import Visit
from rolls.rules.dice import kept_faces
from rolls.rules.values import BODGES, CRITICALS, SUCCESSES, Outcome

from .luck import Luck

_SUCCEEDED = Q(outcome__in=SUCCESSES)
_BY_HAND = Q(faces__contains="h")


@dataclass
class Sums:
    """Of a stretch of the log. Skills and characters go by their ids, which are empty if there is none."""

    # Rolls that had a target, by skill and the card's words.
    checks: dict[tuple[str, str], int] = field(default_factory=dict)
    successes: dict[tuple[str, str], int] = field(default_factory=dict)
    # By character and outcome.
    naturals: dict[tuple[str, str], int] = field(default_factory=dict)
    # By character, and whether the dice were entered by hand.
    luck: dict[tuple[str, bool], Luck] = field(default_factory=dict)
    # As `Entry.faces` writes them.
    faces: dict[str, int] = field(default_factory=dict)

    def add(self, visit: Visit, entries: QuerySet[Entry], after: int) -> None:
        """Count those of `entries` that are numbered above `after`."""
        # Even from 0, naming the number makes SQLite read a whole log in the order that it is stored.
        entries = entries.filter(number__gt=after)
        judged = entries.filter(level__isnull=False).values_list("skill", "what")
        for pk, what, count, made in judged.annotate(
            Count("number"), made=Count("number", filter=_SUCCEEDED)
        ):
            _add(self.checks, (pk or "", what), count)
            _add(self.successes, (pk or "", what), made)
        # A try that rolled no dice of its own repeats the bodge before it.
        fresh = entries.filter(degree_known(visit.viewer), kind=Kind.CHECK, outcome__in=CRITICALS + BODGES)
        naturals = fresh.exclude(faces="").values_list("character", "outcome")
        for pk, outcome, count in naturals.annotate(Count("number")):
            _add(self.naturals, (pk or "", Outcome(outcome).shown_as.value), count)
        for pk, by_hand, luck in _luck(visit, entries, after):
            _add(self.luck, (pk or "", by_hand), luck)
        for faces, count in entries.values_list("faces").annotate(Count("number")).iterator():
            for face in faces.split():
                _add(self.faces, face, count)


def _add(sums: dict[Any, Any], key: object, more: int | Luck) -> None:
    sums[key] = sums[key] + more if key in sums else more


def _luck(visit: Visit, entries: QuerySet[Entry], after: int) -> Iterator[tuple[str | None, bool, Luck]]:
    """Count a roll's luck. Remembered dice have no chance, and so count once."""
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
    """Return a roll as it was before a late hero die.

    Points are spent late on rolls that failed, so counting what they bought would look like luck.
    """
    assert record.check
    plan = visit.ruleset.plan(replace(record.check, hero=False))
    chance = float(plan.chance() or 0)
    succeeded = plan.grade(kept_faces(record.result.dice), None, plan.needed) in SUCCESSES
    return Luck(1, int(succeeded), chance, chance * (1 - chance))
