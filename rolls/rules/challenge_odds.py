"""The exact chance that a party wins a challenge, if each attempt is made with the best skill for it."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import lcm, prod

from .challenges import ChallengeRules

# The limit on work. A step weighs one result of one attempt from one standing; long numbers count as several.
MAX_STEPS = 300_000
_BITS_A_STEP = 1500


@dataclass(frozen=True, eq=False)
class Option:
    """A skill that a character can attempt, with its `Plan.levels()`."""

    who: str
    skill: str
    levels: Mapping[int, Fraction]

    @property
    def chance(self) -> Fraction:
        return Fraction(sum(chance for level, chance in self.levels.items() if level >= 0))


@dataclass(frozen=True)
class Play:
    """The attempts in order: the `opening` once, and then the `loop` again and again."""

    opening: Sequence[Option]
    loop: Sequence[Option]


def usual_play(rules: ChallengeRules, options: Sequence[Option]) -> Play:
    """Pick each attempt: the allowed one that makes most progress on average, among those with any chance.

    In turns, characters act in the order of their options, and one who has no such attempt passes.
    """
    worth = {each: _worth(rules, each) for each in options if each.chance}
    seats: dict[str, list[Option]] = {}
    for option in filter(worth.__contains__, options):
        seats.setdefault("" if rules.party is None else option.who, []).append(option)
    order = [sorted(own, key=worth.__getitem__, reverse=True) for own in seats.values()]
    attempts: list[Option] = []
    # Dice change neither whose turn it is nor the last skill, so two turns with the same start repeat each
    # other.
    starts: dict[str | None, int] = {}
    barred = None
    while barred not in starts:
        starts[barred] = len(attempts)
        for own in order:
            if best := next((each for each in own if each.skill != barred), None):
                attempts.append(best)
                barred = best.skill if rules.no_repeat else None
    return Play(attempts[: starts[barred]], attempts[starts[barred] :])


def _worth(rules: ChallengeRules, option: Option) -> tuple[Fraction, Fraction]:
    progress = sum(chance * rules.gain(level) for level, chance in option.levels.items())
    return Fraction(progress), option.chance


def win_chance(rules: ChallengeRules, play: Play) -> Fraction | None:
    """Work out the chance of winning, or None if that would take more than `MAX_STEPS`."""
    max_failures = rules.max_failures
    if max_failures is None:
        # With no limit on failures, the party wins in the end if any attempt can make progress.
        if any(rules.gain(level) > 0 for each in play.loop for level in each.levels):
            return Fraction(1)
        play, max_failures = Play(play.opening, ()), len(play.opening) + 1
    solver = _Solver(rules, play, max_failures)
    return solver.chance() if solver.steps <= MAX_STEPS else None


class _Solver:
    """Works the chance out backwards from the challenge's end.

    A chance is a whole number over `scale`, which is chosen so that every division is exact.
    """

    def __init__(self, rules: ChallengeRules, play: Play, max_failures: int) -> None:
        attempts = [*play.opening, *play.loop]
        self.goal, self.max_failures, self.loop_start = rules.goal, max_failures, len(play.opening)
        self.all_ways = lcm(*(chance.denominator for each in attempts for chance in each.levels.values()))
        # For each attempt, the number of equally likely ways in which it succeeds or fails with each gain.
        self.ways = [self._count_ways(rules, each) for each in attempts]
        # A stall is a success at level 0. It adds nothing, and leaves the next attempt at the same standing.
        self.stalls = [ways.pop((True, 0), 0) for ways in self.ways]
        self.loop_ways = self.all_ways ** len(play.loop) - prod(self.stalls[self.loop_start :]) or 1
        # The most attempts, stalls aside, that a challenge can last.
        sets_back = any(gain < 0 for ways in self.ways for _, gain in ways)
        self.depth = self.goal * (max_failures if sets_back else 1) + max_failures

    @property
    def steps(self) -> int:
        bits = self.depth * self.loop_ways.bit_length() + self.loop_start * self.all_ways.bit_length()
        a_standing = sum(len(ways) + 6 for ways in self.ways)
        return self.goal * self.max_failures * a_standing * (1 + bits // _BITS_A_STEP)

    def chance(self) -> Fraction:
        scale = self.loop_ways**self.depth * self.all_ways**self.loop_start
        # By progress, the chance of winning before each attempt, and before the one after the last.
        won, lost = ([value] * (len(self.ways) + 1) for value in (scale, 0))
        now = dict.fromkeys(range(self.goal), lost)
        for _ in range(self.max_failures):
            failed, now = now, {}
            for progress in reversed(range(self.goal)):
                wins = [
                    sum(
                        count * (now if succeeded else failed).get(max(progress + gain, 0), won)[place + 1]
                        for (succeeded, gain), count in ways.items()
                    )
                    for place, ways in enumerate(self.ways)
                ]
                now[progress] = self._with_stalls(wins)
        return Fraction(now[0][0], scale)

    def _count_ways(self, rules: ChallengeRules, option: Option) -> Counter[tuple[bool, int]]:
        ways: Counter[tuple[bool, int]] = Counter()
        for level, chance in option.levels.items():
            ways[level >= 0, max(-self.goal, min(rules.gain(level), self.goal))] += int(
                chance * self.all_ways
            )
        return ways

    def _with_stalls(self, wins: Sequence[int]) -> list[int]:
        """Turn each attempt's winning ways into its chance.

        Repeated stalls round the loop sum as a geometric series.
        """
        once_round, stalled = 0, 1
        for place in range(self.loop_start, len(wins)):
            once_round = once_round * self.all_ways + stalled * wins[place]
            stalled *= self.stalls[place]
        chances = [once_round // self.loop_ways]
        for place in reversed(range(len(wins))):
            chances.append((wins[place] + self.stalls[place] * chances[-1]) // self.all_ways)
        return chances[::-1]
