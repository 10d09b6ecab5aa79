"""Skill challenges: progress and the turn follow from the moves."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from typing import Any, Literal

Ending = Literal["won", "lost"]
# These moves use up a character's go in a turn.
_ACTS_OF_A_TURN = ("try", "help", "pass")
# With a turn a day, a clock that goes back by up to this much gives no new turn. If it goes back further,
# the turn's date is taken for a mistake, since nobody could move until that date had passed.
LONGEST_WAIT = timedelta(days=7)


@dataclass(frozen=True, slots=True)
class Move:
    """One step of a challenge. `who` is None for the GM's moves and for a roll of combined strength.

    "away" and "back" are never stored. They come from the characters' absences.
    """

    act: Literal["try", "help", "pass", "propose", "allow", "decline", "award", "next", "end", "away", "back"]
    who: str | None = None
    skill: str | None = None
    # An attempt's success level.
    level: int = 0
    # What an award adds or takes away.
    progress: int = 0
    failures: int = 0
    # The ruleset's options: an award's for the next attempt, or those of an allowed skill's difficulty.
    options: dict[str, Any] = field(default_factory=dict)
    # The target of a skill that the GM allows.
    target: int = 0
    # The number of helpers that earns the larger bonus. It is rolled when a helper joins.
    threshold: int | None = None
    ending: Ending | None = None
    # With a turn a day, the day on which the move was made.
    day: date | None = None


@dataclass(frozen=True, slots=True)
class Standing:
    progress: int = 0
    failures: int = 0
    state: Literal["pending"] | Ending = "pending"
    last_skill: str | None = None
    # How many attempts count. Attempts after the challenge's end don't.
    counted: int = 0
    turn: int = 1
    # Who has attempted, helped or passed in this turn.
    acted: frozenset[str] = frozenset()
    # Who is away, so that the turn does not wait for them.
    away: frozenset[str] = frozenset()
    # With a turn a day, the day of this turn. Otherwise it is None.
    day: date | None = None

    def on(self, day: date | None) -> "Standing":
        """Return the standing on this day. However many days have passed, one new turn begins."""
        if day is None or (self.acted and self.day and day <= self.day <= day + LONGEST_WAIT):
            return self
        return replace(_next_turn(self), day=day)


@dataclass(frozen=True, slots=True)
class ChallengeRules:
    mode: str
    goal: int
    max_failures: int | None = None
    no_repeat: bool = False
    setbacks: bool = False
    # The characters who take turns. If this is None, anyone may act at any time.
    party: frozenset[str] | None = None

    def refusal(self, standing: Standing, move: Move) -> str:
        """Say why the move can't be made now, or nothing if it can."""
        if standing.state != "pending":
            return f"This challenge is already {standing.state}."
        if move.act in ("pass", "next") and self.party is None:
            return "This challenge is not played in turns."
        if move.act in _ACTS_OF_A_TURN and move.who in standing.acted:
            return "Today’s move is already made." if standing.day else "Nobody acts twice in a turn."
        return self.skill_refusal(standing, move.skill) if move.act == "try" else ""

    def skill_refusal(self, standing: Standing, skill: str | None) -> str:
        return (
            "Just used: no skill twice in a row." if self.no_repeat and skill == standing.last_skill else ""
        )

    def gain(self, level: int) -> int:
        if self.mode == "successes":
            return int(level >= 0)
        return level if self.setbacks else max(level, 0)

    def after(self, standing: Standing, move: Move) -> Standing:
        """Work out the standing after an accepted move. The GM's ending outranks any other."""
        if move.ending:
            return replace(standing, state=move.ending)
        if standing.state != "pending":
            return standing
        standing = standing.on(move.day)
        if move.act == "try":
            standing = replace(standing, last_skill=move.skill, counted=standing.counted + 1)
            standing = self._scored(standing, self.gain(move.level), int(move.level < 0))
        elif move.act == "award":
            return self._scored(standing, move.progress, move.failures)
        elif move.act == "next":
            return _next_turn(standing)
        elif move.act in ("away", "back") and move.who:
            away = standing.away | {move.who} if move.act == "away" else standing.away - {move.who}
            return self._turned(replace(standing, away=away))
        return self._spent(standing, move.who) if move.act in _ACTS_OF_A_TURN else standing

    def standing(self, moves: Iterable[Move]) -> Standing:
        standing = Standing()
        for move in moves:
            standing = self.after(standing, move)
        return standing

    def _scored(self, standing: Standing, progress: int, failures: int) -> Standing:
        progress, failures = max(standing.progress + progress, 0), max(standing.failures + failures, 0)
        standing = replace(standing, progress=progress, failures=failures)
        if progress >= self.goal:
            return replace(standing, state="won")
        is_lost = self.max_failures is not None and failures >= self.max_failures
        return replace(standing, state="lost") if is_lost else standing

    def _spent(self, standing: Standing, who: str | None) -> Standing:
        if self.party is None or who is None or who not in self.party:
            return standing
        if standing.day:
            # A day's turn goes on when everyone has acted.
            return replace(standing, acted=standing.acted | {who})
        # A second move was accepted, so the turn had ended.
        # A newcomer, or someone whose move is now void, missed it.
        if who in standing.acted:
            standing = _next_turn(standing)
        return self._turned(replace(standing, acted=standing.acted | {who}))

    def _turned(self, standing: Standing) -> Standing:
        """Begin the next turn if it waits for nobody."""
        return (
            _next_turn(standing)
            if (self.party or frozenset()) <= standing.acted | standing.away
            else standing
        )


def _next_turn(standing: Standing) -> Standing:
    return replace(standing, turn=standing.turn + 1, acted=frozenset()) if standing.acted else standing
