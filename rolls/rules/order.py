"""The order of a round: its actions, each waiting, done or skipped.

The marker is on the highest initiative at which anyone still waits, so a roll always fills the highest of
its roller's waiting actions.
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

    `at` is an initiative: that of the action which is done or skipped, or where the marker goes. For someone
    who goes down it is the step that they still take, and for one who gets up the first that they are in
    time for; with none, they never were down.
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
    # The id of the roll that filled it.
    roll: str = ""

    def skip(self, cause: Cause) -> None:
        self.status, self.cause = "skipped", cause

    def reopen(self) -> None:
        self.status, self.cause = "waiting", ""

    @property
    def can_reopen(self) -> bool:
        return self.status != "waiting" and not self.roll and self.cause not in ("down", "bodge")


class Order:
    """Give it a round's events, oldest first."""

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
        """Mark the action meant, or the next one if a correction has changed its initiative."""
        actions = self.actions.get(who, [])
        meant = [action for action in actions if action.initiative == step.at] or actions
        waiting = [action for action in meant if action.status == "waiting"]
        for action in waiting[:1]:
            if step.act == "skip":
                action.skip("skip")
            else:
                action.status, self.latest = "done", action

    def _move_marker(self, to: int) -> None:
        """Skip whoever waits above it. Those on it, and below it whoever was passed over, wait again."""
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
