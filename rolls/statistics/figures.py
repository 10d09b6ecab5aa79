"""Turns the counts into the page's rows, sorted and under today's names."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, replace

from rolls.play.visit import Visit
from rolls.rules.values import Outcome

from .counting import Sums
from .fairness import Tally
from .luck import Luck

MAX_DICE = 12
# The name for rolls by a character whom the viewer may not know of, or who has been deleted.
OTHERS = "Others"


@dataclass(frozen=True)
class NamedRow:
    """A row of a table. `key` is the id of its skill or character, or empty."""

    key: str
    name: str


@dataclass(frozen=True)
class SkillRow(NamedRow):
    checks: int
    successes: int

    @property
    def failures(self) -> int:
        return self.checks - self.successes

    @property
    def rate(self) -> float:
        return self.successes / self.checks


@dataclass(frozen=True)
class NaturalsRow(NamedRow):
    flukes: int
    bodges: int


@dataclass(frozen=True)
class LuckRow(NamedRow):
    luck: Luck


class Figures:
    """The figures for one page. `names` has the names of the characters whom the viewer knows."""

    def __init__(self, visit: Visit, sums: Sums, names: Mapping[str, str]) -> None:
        self.visit, self.sums, self.names = visit, sums, names

    def by_skill(self) -> list[SkillRow]:
        """Count the rolls by skill, most used first.

        Rolls with no skill are grouped by their card's title.
        """
        checks: Counter[tuple[str, str]] = Counter()
        successes: Counter[tuple[str, str]] = Counter()
        for (pk, what), count in self.sums.checks.items():
            skill = self.visit.catalog.skills.get(pk)
            key = (skill.pk, skill.name) if skill else ("", what)
            checks[key] += count
            successes[key] += self.sums.successes[pk, what]
        rows = (SkillRow(*key, count, successes[key]) for key, count in checks.items())
        return sorted(rows, key=lambda row: (-row.checks, row.name, row.key))

    def naturals(self) -> list[NaturalsRow]:
        counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
        for (pk, outcome), count in self.sums.naturals.items():
            counts[self._known(pk)][outcome] += count
        return [
            NaturalsRow(pk, name, counts[pk][Outcome.CRITICAL], counts[pk][Outcome.BODGE])
            for pk, name in self._in_order(counts)
        ]

    def luck(self) -> dict[bool, list[LuckRow]]:
        """The luck of the rolls, by whether the dice were entered by hand."""
        sums: defaultdict[bool, defaultdict[str, Luck]] = defaultdict(lambda: defaultdict(Luck))
        for (pk, by_hand), luck in self.sums.luck.items():
            sums[by_hand][self._known(pk)] += luck
        return {
            by_hand: [LuckRow(pk, name, lucks[pk].rounded()) for pk, name in self._in_order(lucks)]
            for by_hand, lucks in sorted(sums.items())
        }

    def dice(self) -> list[Tally]:
        """The most rolled kinds of die, dropped dice included."""
        dice: defaultdict[str, Counter[int]] = defaultdict(Counter)
        for face, count in self.sums.faces.items():
            die, _, shown = face.partition(":")
            dice[die][int(shown)] += count
        tallies = [_tally(die, faces) for die, faces in dice.items()]
        tallies = sorted(tallies, key=lambda tally: (-tally.rolls, tally.sides, tally.by_hand))[:MAX_DICE]
        return [replace(tally, among=len(tallies)) for tally in tallies]

    def _known(self, character_id: str) -> str:
        return character_id if character_id in self.names else ""

    def _in_order(self, present: Mapping[str, object]) -> list[tuple[str, str]]:
        return [(pk, name) for pk, name in [*self.names.items(), ("", OTHERS)] if pk in present]


def _tally(die: str, faces: Counter[int]) -> Tally:
    fate = die.endswith("F")
    return Tally(3 if fate else int(die.lstrip("h")), die.startswith("h"), faces, fate=fate)
