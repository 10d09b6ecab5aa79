"""What damage, healing, marks and death saves do to a character's health, under every ruleset."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Literal

from .values import IllegalMove

State = Literal["up", "down", "dying", "stable", "dead"]
Share = Literal["none", "half", "all", "double"]
# "full" is a new full health, and "save" is a death save. "up", "down" and "dead" are the GM's marks.
Sort = Literal["damage", "healing", "temporary", "rest", "full", "save", "up", "down", "dead"]

DEATH_SAVE_SIDES = 20
DEATH_SAVE_TARGET = 10
# This many successes make the dying stable, and this many failures make them dead.
DECIDING_SAVES = 3
_HALVES: dict[Share, int] = {"none": 0, "half": 1, "all": 2, "double": 4}


@dataclass(frozen=True, slots=True)
class Health:
    # 0 for a character whose sheet has no health. Only the GM's mark puts such a character down.
    full: int
    now: int
    temporary: int = 0
    # The state, where it doesn't simply follow from `now`.
    mark: State | Literal[""] = ""
    # The death saves made since the character began dying.
    successes: int = 0
    failures: int = 0

    @property
    def state(self) -> State:
        return self.mark or ("down" if self.full and not self.now else "up")


@dataclass(frozen=True, slots=True)
class Change:
    sort: Sort
    # For a death save, the die's face. For marking up, the least health that the character is left with.
    amount: int = 0
    share: Share = "all"
    armour: int = 0
    # Whether damage that leaves no health starts the character dying.
    dying: bool = False


def share_of(amount: int, share: Share) -> int:
    return amount * _HALVES[share] // 2


def changed(health: Health, change: Change) -> Health:
    """Return the health after one change. Raises `IllegalMove` if the change is refused."""
    if health.state == "dead" and change.sort != "up":
        raise IllegalMove("Nothing changes the dead until the GM marks them up.")
    match change.sort:
        case "damage":
            return _damaged(health, change)
        case "healing":
            return _healed(health, change.amount) if change.amount else health
        case "temporary":
            return replace(health, temporary=max(health.temporary, change.amount))
        case "rest":
            return Health(health.full, health.full)
        case "full":
            return with_full(health, change.amount)
        case "save":
            return _after_death_save(health, change.amount)
        case "up":
            return replace(_healed(health, max(change.amount - health.now, 0)), mark="up")
        case "down":
            return health if _is_near_death(health) else replace(health, mark="down")
        case "dead":
            return replace(health, mark="dead")


def with_full(health: Health, full: int) -> Health:
    """Give the character a new full health, which brings nobody down or up."""
    is_unhurt = health.now == health.full and not _is_near_death(health)
    after = replace(health, full=full, now=full if is_unhurt else min(health.now, full))
    return after if after.state == health.state else replace(after, mark=health.state)


def replayed(history: Iterable[tuple[int, Change]], full: int) -> Health:
    """Work out a character's health from each change and the full health of its time, and today's `full`.

    A change that an earlier fix has made impossible, such as a death save by someone who never fell, does
    nothing.
    """
    health = Health(0, 0)
    for full_then, change in history:
        if full_then != health.full:
            health = _keeping_loss(health, full_then)
        with suppress(IllegalMove):
            # The sheets of the dead can still be edited.
            health = with_full(health, change.amount) if change.sort == "full" else changed(health, change)
    return _keeping_loss(health, full)


def _keeping_loss(health: Health, full: int) -> Health:
    """Follow a new full health that no change records. Before 1.5, none was, and the health lost stayed."""
    return replace(health, full=full, now=max(health.now + full - health.full, 0))


def _is_near_death(health: Health) -> bool:
    return health.state in ("dying", "stable")


def _damaged(health: Health, change: Change) -> Health:
    past_armour = max(share_of(change.amount, change.share) - change.armour, 0)
    absorbed = min(past_armour, health.temporary)
    taken = past_armour - absorbed
    after = replace(health, temporary=health.temporary - absorbed, now=max(health.now - taken, 0))
    if not taken:
        return after
    if _is_near_death(health) or (change.dying and health.full and not after.now):
        had_fallen = not health.now and health.state != "up"
        return _with_failures(replace(after, mark="dying"), 1 if had_fallen else 0)
    return replace(after, mark="") if health.mark == "up" else after


def _healed(health: Health, amount: int) -> Health:
    now = min(health.now + amount, health.full)
    return Health(health.full, now, health.temporary, mark="up" if health.mark == "up" else "")


def _after_death_save(health: Health, face: int) -> Health:
    if health.state != "dying":
        raise IllegalMove("Only the dying roll death saves.")
    if face == DEATH_SAVE_SIDES:
        return _healed(health, 1)
    if face < DEATH_SAVE_TARGET:
        return _with_failures(health, 2 if face == 1 else 1)
    if health.successes + 1 < DECIDING_SAVES:
        return replace(health, successes=health.successes + 1)
    return replace(health, mark="stable", successes=0, failures=0)


def _with_failures(health: Health, more: int) -> Health:
    failures = min(health.failures + more, DECIDING_SAVES)
    return replace(health, failures=failures, mark="dead" if failures == DECIDING_SAVES else "dying")
