"""The order of a round: its actions, each waiting, done or skipped.

The marker is on the highest initiative at which anyone still waits, so a roll always fills its roller's
highest waiting action.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import Literal

Status = Literal["waiting", "done", "skipped"]
# Why an action was skipped.
Cause = Literal["", "skip", "marker", "down", "bodge"]


@dataclass(frozen=True, slots=True)
class Step:
    """A change to the order that is no roll.

    `at` is an initiative. For "done" and "skip" it is the action's, and for "marker" the marker's new place.
    For "down" it is the initiative at which the fighter still acts. For "up" it is the first initiative that
    the fighter is in time for, or None if the fighter never was down.
    """

    act: Literal["done", "skip", "marker", "down", "up"]
    at: int | None = None


@dataclass(slots=True)
class Action:
    who: str
    initiative: int
    label: str = ""
    status: Status = "waiting"
    cause: Cause = ""
    # The id of the roll that filled this action.
    roll: str = ""

    def skip(self, cause: Cause) -> None:
        self.status, self.cause = "skipped", cause

    def reopen(self) -> None:
        self.status, self.cause = "waiting", ""

    @property
    def can_reopen(self) -> bool:
        return self.status != "waiting" and not self.roll and self.cause not in ("down", "bodge")


class Order:
    """A round's order, built by giving it the round's events, oldest first."""

    def __init__(self, down_at_first: Iterable[str] = ()) -> None:
        # Each fighter's actions, the highest initiative first.
        self.actions: dict[str, list[Action]] = {}
        # The action that was taken last.
        self.latest: Action | None = None
        self._down = set(down_at_first)

    def join(self, who: str, initiatives: Sequence[int], labels: Sequence[str] = ()) -> None:
        pairs = zip_longest(initiatives, labels[: len(initiatives)], fillvalue="")
        actions = [Action(who, int(initiative), str(label)) for initiative, label in pairs]
        self.actions[who] = sorted(actions, key=lambda action: -action.initiative)
        if who in self._down:
            self._skip_rest(who, "down")

    def waiting(self, who: str) -> list[Action]:
        return [action for action in self.actions.get(who, ()) if action.status == "waiting"]

    def roll(self, who: str, roll_id: str, *, cancels: bool = False) -> None:
        for action in self.waiting(who)[:1]:
            action.status, action.roll, self.latest = "done", roll_id, action
            if cancels:
                self._skip_rest(who, "bodge")

    def step(self, who: str, step: Step) -> None:
        match step.act:
            case "done" | "skip":
                self._finish(who, step)
            case "marker" if step.at is not None:
                self._move_marker(step.at)
            case "down":
                self._down.add(who)
                self._skip_rest(who, "down", but_at=step.at)
            case "up":
                self._down.discard(who)
                for action in self.actions.get(who, ()):
                    if action.cause == "down" and (step.at is None or action.initiative <= step.at):
                        action.reopen()

    def _finish(self, who: str, step: Step) -> None:
        """Finish the action that the step names, or the next one if a correction changed its initiative."""
        actions = self.actions.get(who, [])
        meant = [action for action in actions if action.initiative == step.at] or actions
        waiting = [action for action in meant if action.status == "waiting"]
        for action in waiting[:1]:
            if step.act == "skip":
                action.skip("skip")
            else:
                action.status, self.latest = "done", action

    def _move_marker(self, to: int) -> None:
        """Move the marker to an initiative, and skip the actions that wait above it.

        Actions at that initiative wait again, and so do lower ones that the marker had skipped.
        """
        for who, actions in self.actions.items():
            for action in actions:
                if action.initiative > to:
                    if action.status == "waiting":
                        action.skip("marker")
                elif action.can_reopen and (action.initiative == to or action.cause == "marker"):
                    action.reopen()
                    if who in self._down:
                        action.skip("down")

    def _skip_rest(self, who: str, cause: Cause, but_at: int | None = None) -> None:
        for action in self.waiting(who):
            if action.initiative != but_at:
                action.skip(cause)
