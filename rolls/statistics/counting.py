"""The database does the counting, so that Python meets a row for each group and not for each roll."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from django.db.models import Count, F, Q, QuerySet, Sum

from ..history.finder import lanes_for
from ..models import Entry, Kind
from ..record import Record
from ..rules.dice import kept_faces
from ..rules.values import SUCCESSES, Outcome
from ..scene import Scene
from ..visibility import target_known
from .fairness import Tally
from .luck import Luck

MAX_DICE = 12
# Rolls by a character whom the viewer may not know of, or who has been deleted.
OTHERS = "Others"
_SUCCEEDED = Q(outcome__in=SUCCESSES)
_BY_HAND = Q(faces__contains="h")


@dataclass(frozen=True)
class Row:
    """`key` is the id of the skill or character, or empty."""

    key: str
    name: str


@dataclass(frozen=True)
class SkillRow(Row):
    checks: int
    successes: int

    @property
    def failures(self) -> int:
        return self.checks - self.successes

    @property
    def rate(self) -> float:
        return self.successes / self.checks


@dataclass(frozen=True)
class NaturalsRow(Row):
    flukes: int
    bodges: int


@dataclass(frozen=True)
class LuckRow(Row):
    luck: Luck


class Figures:
    """`entries` are those that count: readable by the viewer, and not void."""

    def __init__(self, scene: Scene, entries: QuerySet[Entry], names: Mapping[str, str]) -> None:
        self.scene, self.entries, self.names = scene, entries, names

    def by_skill(self) -> list[SkillRow]:
        """Rolls that had a target, most used first. Those with no skill go by their card's words."""
        judged = self.entries.filter(level__isnull=False).values_list("skill", "what")
        checks: Counter[tuple[str, str]] = Counter()
        successes: Counter[tuple[str, str]] = Counter()
        for pk, what, count, made in judged.annotate(
            Count("number"), made=Count("number", filter=_SUCCEEDED)
        ):
            skill = self.scene.catalog.skills.get(pk)
            key = (skill.pk, skill.name) if skill else ("", what)
            checks[key] += count
            successes[key] += made
        rows = (SkillRow(*key, count, successes[key]) for key, count in checks.items())
        return sorted(rows, key=lambda row: (-row.checks, row.name, row.key))

    def naturals(self) -> list[NaturalsRow]:
        """A try that rolled no dice of its own repeats the bodge before it, and is left out."""
        fresh = self.entries.filter(kind=Kind.CHECK, outcome__in=[Outcome.CRITICAL, Outcome.BODGE]).exclude(
            faces=""
        )
        counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
        for pk, outcome, count in fresh.values_list("character", "outcome").annotate(Count("number")):
            counts[self._known(pk)][outcome] += count
        return [
            NaturalsRow(pk, name, counts[pk][Outcome.CRITICAL], counts[pk][Outcome.BODGE])
            for pk, name in self._in_order(counts)
        ]

    def luck(self) -> dict[bool, list[LuckRow]]:
        """By whether the dice were entered by hand. Remembered dice have no chance, and so count once."""
        sums: defaultdict[bool, defaultdict[str, Luck]] = defaultdict(lambda: defaultdict(Luck))
        for pk, by_hand, luck in self._luck():
            sums[by_hand][self._known(pk)] += luck
        return {
            by_hand: [LuckRow(pk, name, lucks[pk]) for pk, name in self._in_order(lucks)]
            for by_hand, lucks in sorted(sums.items())
        }

    def dice(self) -> list[Tally]:
        """The most rolled kinds of die, dropped dice included."""
        seen: Counter[str] = Counter()
        for faces, count in self.entries.values_list("faces").annotate(Count("number")).iterator():
            for face in faces.split():
                seen[face] += count
        dice: defaultdict[str, Counter[int]] = defaultdict(Counter)
        for face, count in seen.items():
            die, _, shown = face.partition(":")
            dice[die][int(shown)] += count
        tallies = [Tally(int(die.lstrip("h")), die.startswith("h"), faces) for die, faces in dice.items()]
        tallies = sorted(tallies, key=lambda tally: (-tally.rolls, tally.sides, tally.by_hand))[:MAX_DICE]
        return [replace(tally, among=len(tallies)) for tally in tallies]

    def _luck(self) -> Iterator[tuple[str, bool, Luck]]:
        checks = self.entries.filter(target_known(self.scene.viewer), chance__isnull=False)
        checks = checks.annotate(by_hand=_BY_HAND)
        [hero_news] = lanes_for(Kind.HERO)
        late = Entry.objects.filter(hero_news, campaign=self.scene.campaign, redraws__isnull=False)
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
        for pk, by_hand, record in (
            checks.filter(late_hero).values_list("character", "by_hand", "record").iterator()
        ):
            yield pk, by_hand, self._before_hero_die(Record.load(record))

    def _before_hero_die(self, record: Record) -> Luck:
        """Points are spent late on rolls that failed, so counting what they bought would look like luck."""
        assert record.check
        plan = self.scene.ruleset.plan(replace(record.check, hero=False))
        chance = float(plan.chance() or 0)
        succeeded = plan.grade(kept_faces(record.result.dice), None, plan.needed) in SUCCESSES
        return Luck(1, succeeded, chance, chance * (1 - chance))

    def _known(self, character_id: str | None) -> str:
        return character_id if character_id and character_id in self.names else ""

    def _in_order(self, present: Mapping[str, object]) -> list[tuple[str, str]]:
        return [(pk, name) for pk, name in [*self.names.items(), ("", OTHERS)] if pk in present]
