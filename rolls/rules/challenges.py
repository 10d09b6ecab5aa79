"""Skill challenges: progress follows from the attempts."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True, slots=True)
class Standing:
    progress: int = 0
    failures: int = 0
    state: Literal["pending", "won", "lost"] = "pending"
    last_skill: str | None = None
    # How many attempts count: none after the end do.
    counted: int = 0


@dataclass(frozen=True, slots=True)
class ChallengeRules:
    mode: str
    goal: int
    max_failures: int | None = None
    no_repeat: bool = False
    setbacks: bool = False

    def refusal(self, standing: Standing, skill: str) -> str:
        """Why the skill can't be attempted now, or nothing if it can."""
        if standing.state != "pending":
            return f"This challenge is already {standing.state}."
        if self.no_repeat and skill == standing.last_skill:
            return "Just used: no skill twice in a row."
        return ""

    def gain(self, level: int) -> int:
        if self.mode == "successes":
            return int(level >= 0)
        return level if self.setbacks else max(level, 0)

    def after(self, standing: Standing, skill: str, level: int) -> Standing:
        """The standing after an accepted attempt with this success level."""
        if standing.state != "pending":
            return standing
        progress, failures = max(standing.progress + self.gain(level), 0), standing.failures + (level < 0)
        lost = self.max_failures is not None and failures >= self.max_failures
        state: Literal["pending", "won", "lost"] = (
            "won" if progress >= self.goal else "lost" if lost else "pending"
        )
        return Standing(progress, failures, state, skill, standing.counted + 1)

    def standing(self, attempts: Iterable[tuple[str, int]]) -> Standing:
        standing = Standing()
        for skill, level in attempts:
            standing = self.after(standing, skill, level)
        return standing
