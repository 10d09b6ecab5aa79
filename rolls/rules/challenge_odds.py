"""The exact chance of winning a challenge, for one character who always picks the best skill."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import gcd, lcm

from .challenges import ChallengeRules

# A step is the weighing of one way in which an attempt can turn out, from one standing.
MAX_STEPS = 400_000
# What a standing costs besides.
_STEPS_A_STANDING = 10

# Whether an attempt succeeded, and the progress that it made. A greater step is never worse.
Step = tuple[bool, int]
# In how many equally likely ways an attempt at one skill takes each step.
Ways = Counter[Step]
_STALL: Step = (True, 0)


@dataclass
class Budget:
    """The work that may still be done, for all the chances that are asked for together."""

    steps: int = MAX_STEPS

    def spend(self, steps: int) -> bool:
        """Take the steps if that many are left, and say whether they were."""
        if steps > self.steps:
            return False
        self.steps -= steps
        return True


def win_chance(
    rules: ChallengeRules, levels: Mapping[str, Mapping[int, Fraction]], budget: Budget | None = None
) -> Fraction | None:
    """Work out the chance of winning.

    `levels` holds each allowed skill's `Plan.levels()`. None if it would take more than the budget.
    """
    all_ways = lcm(*(chance.denominator for each in levels.values() for chance in each.values()))
    skills = _useful([_ways(rules, each, all_ways) for each in levels.values() if each], rules.no_repeat)
    if not skills:
        return Fraction(0)
    if rules.no_repeat and len(skills) == 1:
        return Fraction(sum(ways for (_, gain), ways in skills[0].items() if gain >= rules.goal), all_ways)
    if rules.max_failures is None:
        return Fraction(_within_reach(rules, skills))
    steps = rules.goal * rules.max_failures * (_STEPS_A_STANDING + sum(map(len, skills)))
    if not (budget or Budget()).spend(steps):
        return None
    return _Solver(rules, skills, all_ways).chance(rules.max_failures)


def _ways(rules: ChallengeRules, levels: Mapping[int, Fraction], all_ways: int) -> Ways:
    ways: Ways = Counter()
    for level, chance in levels.items():
        ways[level >= 0, max(-rules.goal, min(rules.gain(level), rules.goal))] += int(chance * all_ways)
    return +ways


def _useful(skills: Iterable[Ways], no_repeat: bool) -> list[Ways]:
    """Drop the skills that are never worth using.

    Where skills must take turns a weak one may save a strong one for later, so only triplets go.
    """
    kept: list[Ways] = []
    for skill in skills:
        if kept.count(skill) <= no_repeat:
            kept.append(skill)
    if no_repeat:
        return kept
    return [skill for skill in kept if not any(_outdoes(other, skill) for other in kept)]


def _outdoes(one: Ways, other: Ways) -> bool:
    lead = 0
    for step in sorted(one | other, reverse=True):
        lead += one[step] - other[step]
        if lead < 0:
            return False
    return one != other


def _within_reach(rules: ChallengeRules, skills: Sequence[Ways]) -> bool:
    """Say whether the challenge can be won. With no failure limit, a lucky run that can happen will."""
    best, *others = sorted((max(gain for _, gain in skill) for skill in skills), reverse=True)
    return best >= rules.goal or best + (others[0] if rules.no_repeat else 0) > 0


@dataclass(slots=True)
class _Prospect:
    """The chance of winning from one standing, and what it falls to if `skill` was just used."""

    best: int
    without: int
    skill: int = -1


class _Solver:
    """Works back from the end. Chances are integers over `scale`, which grows to keep them exact."""

    def __init__(self, rules: ChallengeRules, skills: Sequence[Ways], all_ways: int) -> None:
        self.goal, self.no_repeat, self.all_ways = rules.goal, rules.no_repeat, all_ways
        self.stalls = [skill[_STALL] for skill in skills]
        self.moves = [[(*step, ways) for step, ways in skill.items() if step != _STALL] for skill in skills]
        self.won = _Prospect(1, 1)
        # By progress: the prospects now, and after one more failure.
        self.now: dict[int, _Prospect] = {}
        self.failed: dict[int, _Prospect] = {}

    @property
    def scale(self) -> int:
        return self.won.best

    def chance(self, max_failures: int) -> Fraction:
        self.now = {progress: _Prospect(0, 0) for progress in range(self.goal)}
        for _ in range(max_failures):
            self.failed, self.now = self.now, {}
            for progress in reversed(range(self.goal)):
                worths = [self._worth(skill, progress) for skill in range(len(self.moves))]
                self.now[progress] = self._rescaled(*self._choose(worths))
        return Fraction(self.now[0].best, self.scale)

    def _worth(self, skill: int, progress: int) -> int:
        """The winning ways of an attempt, leaving out a stall: a success at level 0, which adds nothing."""
        worth = 0
        for succeeded, gain, ways in self.moves[skill]:
            after = (self.now if succeeded else self.failed).get(max(progress + gain, 0), self.won)
            worth += ways * (after.without if after.skill == skill else after.best)
        return worth

    def _choose(self, worths: Sequence[int]) -> tuple[_Prospect, int]:
        """The prospect, and what it is still to be divided by.

        While attempts stall, the best skill takes turns with the second, or with itself if it may.
        A guess at that pair is valued exactly, and replaced until no other pair is better.
        """
        all_ways, stalls = self.all_ways, self.stalls
        first, second = self._top_pair(worths)
        while True:
            divisor = all_ways * all_ways - stalls[first] * stalls[second] or 1
            best = worths[first] * all_ways + stalls[first] * worths[second]
            without = worths[second] * all_ways + stalls[second] * worths[first]
            values = [
                worth * divisor + stalls[skill] * (without if skill == first else best)
                for skill, worth in enumerate(worths)
            ]
            one, other = self._top_pair(values)
            if (values[one], values[other]) == (values[first], values[second]):
                return _Prospect(best, without, first), divisor
            first, second = one, other

    def _top_pair(self, values: Sequence[int]) -> tuple[int, int]:
        ranked = sorted(range(len(values)), key=values.__getitem__, reverse=True)
        return ranked[0], ranked[self.no_repeat]

    def _rescaled(self, prospect: _Prospect, divisor: int) -> _Prospect:
        common = gcd(divisor, prospect.best, prospect.without)
        if (factor := divisor // common) > 1:
            for each in (self.won, *self.now.values(), *self.failed.values()):
                each.best *= factor
                each.without *= factor
        return _Prospect(prospect.best // common, prospect.without // common, prospect.skill)
