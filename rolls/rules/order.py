"""The order of a round: its actions, each waiting, done or skipped.

The marker is on the first action that still waits. In an `Order` it covers all actions of that initiative,
and a roll fills its roller's highest waiting action. In a `TurnOrder` it is on one fighter's whole turn.
"""

from bisect import insort
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import Literal

Status = Literal["waiting", "done", "skipped"]
# Why an action was skipped.
Cause = Literal["", "skip", "marker", "down", "bodge", "late", "condition", "away"]
# The steps by which the GM moves a fighter in the order. They hold for the rest of the fight.
MOVES = ("before", "after")


@dataclass(frozen=True, slots=True)
class Step:
    """A change to the order that is no roll.

    | `act` | What happens to the fighter | `at` |
    |---|---|---|
    | done, skip | An action is finished | The action's initiative |
    | condition | A condition costs them their turn | The turn's initiative |
    | marker | The marker moves, to their turn if the step has a fighter | The marker's new initiative |
    | down | They go down | The initiative at which they still act, if any |
    | up | They get up | The first initiative that they are in time for; None if they never were down |
    | late | They join a round that is under way | None |
    | before, after | They move next to another fighter | The other fighter's `arrival` |
    """

    act: Literal["done", "skip", "condition", "marker", "down", "up", "late", "before", "after"]
    at: int | None = None
    # For "down", the fighter is now dying; for "up", the fighter was. The dying keep their turn.
    dying: bool = False
    # For "marker", the move is to one fighter's turn. This still tells so after that fighter is deleted.
    to_turn: bool = False


@dataclass(slots=True, eq=False)
class Action:
    who: str
    initiative: int
    label: str = ""
    # Among actions of equal initiative, the higher of these goes first.
    tiebreak: tuple[int, ...] = ()
    # The number of the entry that rolled the initiative, by which a step names this action.
    arrival: int = 0
    status: Status = "waiting"
    cause: Cause = ""
    # The id of the roll that filled this action.
    roll: str = ""
    # How many attacks an NPC has made in this turn.
    attacks: int = 0
    # Whether the GM has moved this action in the order, and whether the GM has moved the marker to it.
    is_moved: bool = False
    is_picked: bool = False

    def skip(self, cause: Cause) -> None:
        self.status, self.cause = "skipped", cause

    def reopen(self) -> None:
        self.status, self.cause = "waiting", ""

    @property
    def can_reopen(self) -> bool:
        return self.status != "waiting" and not self.roll and self.cause not in ("down", "bodge")

    @property
    def rank(self) -> tuple[int, ...]:
        """The lower rank goes first."""
        return -self.initiative, *(-each for each in self.tiebreak)


class Order:
    """A round's order, built by giving it the round's events, oldest first."""

    def __init__(self, down_at_first: Iterable[str] = (), unseen: Collection[str] = ()) -> None:
        # Every action, the first to be taken first; and the same for each fighter.
        self.sequence: list[Action] = []
        self.actions: dict[str, list[Action]] = {}
        # The action that was taken last.
        self.latest: Action | None = None
        # The fighters who are down and not dying.
        self.down = set(down_at_first)
        self._unseen = unseen
        self._late: set[str] = set()
        self._away: set[str] = set()

    @property
    def marked(self) -> Action | None:
        """The action at the marker, which never waits for an unseen fighter."""
        return next((each for each in self._seen() if each.status == "waiting"), None)

    def is_ahead(self, action: Action, other: Action) -> bool:
        """Tell whether the marker leaves one action behind before it reaches the other."""
        return action.initiative > other.initiative

    def is_passed(self, action: Action) -> bool:
        """Tell whether the action is ahead of where the marker would be without its fighter."""
        others = [each for each in self._seen() if each.who != action.who]
        waiting = [each for each in others if each.status == "waiting"]
        taken = [each for each in others if each.cause not in ("down", "away")]
        return any(self.is_ahead(action, each) for each in waiting[:1] or taken[-1:])

    def waiting(self, who: str) -> list[Action]:
        return [action for action in self.actions.get(who, ()) if action.status == "waiting"]

    def join(
        self,
        who: str,
        initiatives: Sequence[int],
        labels: Sequence[str] = (),
        *,
        tiebreak: tuple[int, ...] = (),
        arrival: int = 0,
    ) -> None:
        for replaced in self.actions.get(who, ()):
            self.sequence.remove(replaced)
        pairs = zip_longest(initiatives, labels[: len(initiatives)], fillvalue="")
        actions = [Action(who, int(initiative), str(label), tiebreak, arrival) for initiative, label in pairs]
        self.actions[who] = sorted(actions, key=lambda action: -action.initiative)
        for action in self.actions[who]:
            self._insert(action)
        if who in self.down:
            self._skip_rest(who, "down")
        if who in self._late:
            self._skip_passed(who)
        if who in self._away:
            self._skip_rest(who, "away")

    def set_away(self, who: str, away: bool) -> None:
        """Skip the actions of a fighter who goes away, or give back those that nobody has acted after."""
        if away:
            self._away.add(who)
            self._skip_rest(who, "away")
            return
        self._away.discard(who)
        if self.latest and who not in self.actions:
            self._late.add(who)
        for action in self.actions.get(who, ()):
            is_too_late = self.latest in self.sequence and self.latest and self.is_ahead(action, self.latest)
            if action.cause == "away" and not is_too_late:
                self._reopen(action)

    def roll(self, who: str, roll_id: str, *, cancels: bool = False, attacks_a_turn: int = 1) -> None:
        """Count a roll towards the fighter's next action, which `attacks_a_turn` such rolls fill."""
        for action in self.waiting(who)[:1]:
            action.attacks, self.latest = action.attacks + 1, action
            if action.attacks >= attacks_a_turn:
                action.status, action.roll = "done", roll_id
            if cancels:
                self._skip_rest(who, "bodge")

    def step(self, who: str, step: Step) -> None:
        match step.act:
            case "done" | "skip" | "condition":
                self._finish(who, step)
            case "marker" if step.at is not None:
                self._move_marker(who, step.at)
            case "down" if not step.dying:
                self._go_down(who, step.at)
            case "up" if not step.dying:
                self._get_up(who, step.at)
            case "late":
                self._late.add(who)
                self._skip_passed(who)

    def _seen(self) -> Iterable[Action]:
        return (each for each in self.sequence if each.who not in self._unseen)

    def _insert(self, action: Action) -> None:
        insort(self.sequence, action, key=lambda each: each.rank)

    def _finish(self, who: str, step: Step) -> None:
        """Finish the action that the step names, or the next one if a correction changed its initiative."""
        actions = self.actions.get(who, [])
        meant = [action for action in actions if action.initiative == step.at] or actions
        waiting = [action for action in meant if action.status == "waiting"]
        for action in waiting[:1]:
            if step.act == "done":
                action.status, self.latest = "done", action
            else:
                action.skip("skip" if step.act == "skip" else "condition")

    def _move_marker(self, who: str, to: int) -> None:
        """Move the marker to an initiative, and skip the actions that wait above it.

        Actions at that initiative wait again, and so do lower ones that the marker had passed.
        """
        for action in self.sequence:
            if action.initiative > to:
                self._pass(action)
            elif action.initiative == to and action.can_reopen:
                self._reopen(action)
            else:
                self._unpass(action)

    def _pass(self, action: Action) -> None:
        if action.status == "waiting":
            action.skip("marker")

    def _unpass(self, action: Action) -> None:
        if action.cause in ("marker", "late", "condition", "away"):
            self._reopen(action)
            if action.who in self._away:
                action.skip("away")

    def _reopen(self, action: Action) -> None:
        action.reopen()
        if action.who in self.down:
            action.skip("down")

    def _go_down(self, who: str, still_acts_at: int | None) -> None:
        self.down.add(who)
        self._skip_rest(who, "down", but_at=still_acts_at)

    def _get_up(self, who: str, reached: int | None) -> None:
        self.down.discard(who)
        for action in self.actions.get(who, ()):
            if action.cause == "down" and (reached is None or action.initiative <= reached):
                action.reopen()
        if who in self._away:
            self._skip_rest(who, "away")

    def _skip_passed(self, who: str) -> None:
        """Skip a newcomer's actions that the marker has passed."""
        for action in self.waiting(who):
            if self.is_passed(action):
                action.skip("late")

    def _skip_rest(self, who: str, cause: Cause, but_at: int | None = None) -> None:
        for action in self.waiting(who):
            if action.initiative != but_at:
                action.skip(cause)


class TurnOrder(Order):
    """An order in which each fighter has one turn, which nobody shares and the GM can move."""

    _has_moves = False

    def is_ahead(self, action: Action, other: Action) -> bool:
        return self.sequence.index(action) < self.sequence.index(other)

    def step(self, who: str, step: Step) -> None:
        if step.act in MOVES:
            self._move(who, step)
        elif step.to_turn and step.at is not None and who not in self.actions:
            self._move_marker_to_gap(step.at)
        else:
            super().step(who, step)

    def _insert(self, action: Action) -> None:
        """Put a new turn in its place by initiative. A turn that the GM has moved is no guide."""
        if not self._has_moves:
            super()._insert(action)
            return
        later = (at for at, each in enumerate(self.sequence) if each.rank > action.rank and not each.is_moved)
        self.sequence.insert(next(later, len(self.sequence)), action)

    def _move(self, who: str, step: Step) -> None:
        others = (each for each in self.sequence if each.arrival == step.at and each.who != who)
        for turn, other in zip(self.actions.get(who, ()), others, strict=False):
            self.sequence.remove(turn)
            self.sequence.insert(self.sequence.index(other) + (step.act == "after"), turn)
            turn.is_moved = self._has_moves = True
            if turn.cause == "late" and not self.is_passed(turn):
                self._reopen(turn)

    def _move_marker(self, who: str, to: int) -> None:
        """Give a fighter their turn, even one that is over. Without a fighter, go by the initiative."""
        if who not in self.actions:
            super()._move_marker(who, to)
            return
        turn = self.actions[who][0]
        position = self.sequence.index(turn)
        for action in self.sequence[:position]:
            self._pass(action)
        for action in self.sequence[position:]:
            self._unpass(action)
        if turn.status != "waiting":
            turn.roll, turn.attacks = "", 0
            self._reopen(turn)
        turn.is_picked = True

    def _move_marker_to_gap(self, initiative: int) -> None:
        """Move the marker to where a fighter was who has since left. No finished turn is given again."""
        for action in self.sequence:
            if action.initiative > initiative and not action.is_moved:
                self._pass(action)
            else:
                self._unpass(action)

    def _go_down(self, who: str, still_acts_at: int | None) -> None:
        # Nobody acts at the same time as the blow that fells them.
        super()._go_down(who, None)
