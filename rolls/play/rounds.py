from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby, zip_longest
from typing import NamedTuple

from django.db.models import QuerySet

from campaigns.compiled import compiled
from rolls.log.record import Record
from rolls.log.visibility import Viewer, can_read, has_seen
from rolls.models import Entry, Kind, Round
from rolls.rules.ruleset import provided
from rolls.rules.values import Outcome


@dataclass(frozen=True)
class Action:
    initiative: int
    who: str
    label: str
    # "waiting", "done" or "cancelled"
    status: str


@dataclass(frozen=True)
class Fighter:
    """A character in a round: their initiative roll, and the checks that have used its actions."""

    initiative: Entry
    record: Record
    checks: list[Entry]
    # The ids of rolls that the GM has since hidden from the viewer. They still use their actions.
    unread: set[str]
    cancelled_by: Collection[Outcome]

    @property
    def declared(self) -> int:
        return len(self.record.result.totals)

    @property
    def cancelled(self) -> Outcome | None:
        """The outcome that has cancelled the actions that were left, if any."""
        stopping = (Outcome(each.outcome) for each in self.checks if each.outcome in self.cancelled_by)
        return next(stopping, None) if len(self.checks) < self.declared else None

    @property
    def actions_left(self) -> int:
        return 0 if self.cancelled else max(self.declared - len(self.checks), 0)

    def actions(self) -> list[Action]:
        """List a fighter's actions. Checks use up actions from the highest initiative down."""
        labels = () if self.initiative.pk in self.unread else self.record.declared[: self.declared]
        slots = zip_longest(self.record.result.totals, labels, fillvalue="")
        unused = "cancelled" if self.cancelled else "waiting"
        done = ["" if check.pk in self.unread else check.what for check in self.checks]
        return [
            Action(int(value), self.initiative.who, done[place], "done")
            if place < len(done)
            else Action(int(value), self.initiative.who, str(label), unused)
            for place, (value, label) in enumerate(sorted(slots, key=lambda slot: -int(slot[0])))
        ]


@dataclass(frozen=True)
class RoundState:
    round: Round
    # By character id.
    fighters: dict[str, Fighter]

    @cached_property
    def order(self) -> list[tuple[int, list[Action]]]:
        """The fighters, highest initiative first; equal values act together."""
        actions = [action for fighter in self.fighters.values() for action in fighter.actions()]
        actions.sort(key=lambda action: -action.initiative)
        return [(value, list(same)) for value, same in groupby(actions, lambda action: action.initiative)]

    @cached_property
    def up_next(self) -> int | None:
        """The initiative whose turn it is.

        Not every action has a roll, so whoever waits above the last one to roll has had their turn.
        """
        last_done = min(self._values("done"), default=None)
        waiting = (value for value in self._values("waiting") if last_done is None or value <= last_done)
        return max(waiting, default=None)

    @property
    def acting_next(self) -> list[str]:
        actions = next((same for value, same in self.order if value == self.up_next), [])
        return list(dict.fromkeys(action.who for action in actions if action.status == "waiting"))

    def turns_of(self, character_ids: Collection[str]) -> list[int]:
        """List the initiatives on which these characters are still to act, the soonest first."""
        actions = (
            each for pk in self.fighters.keys() & character_ids for each in self.fighters[pk].actions()
        )
        waiting = {action.initiative for action in actions if action.status == "waiting"}
        now = self.up_next
        return sorted((value for value in waiting if now is not None and value <= now), reverse=True)

    def _values(self, status: str) -> list[int]:
        return [value for value, same in self.order if any(action.status == status for action in same)]


class RoundRolls(NamedTuple):
    round: Round
    # Secret ones too, oldest first.
    entries: list[Entry]


def open_round(campaign_id: str) -> RoundRolls | None:
    for current in _open_round(campaign_id):
        entries = Entry.objects.filter(round=current.pk, voided=False)
        return RoundRolls(current, sorted(entries, key=lambda each: each.number))
    return None


def round_for(viewer: Viewer, rolls: RoundRolls | None) -> RoundState | None:
    """Work out the round from the rolls that the viewer has seen: a secret one uses up nothing for them."""
    if rolls is None:
        return None
    entries = [entry for entry in rolls.entries if has_seen(viewer, entry)]
    unread = {entry.pk for entry in entries if not can_read(viewer, entry)}
    checks = defaultdict(list)
    for entry in entries:
        if entry.kind == Kind.CHECK:
            checks[entry.character_id].append(entry)
    cancelled_by = provided(viewer.ruleset.initiative).cancelled_by
    fighters = {
        entry.character_id: Fighter(
            entry, Record.load(entry.record), checks[entry.character_id], unread, cancelled_by
        )
        for entry in entries
        if entry.kind == Kind.INITIATIVE and entry.character_id and not _left_order(entry, unread)
    }
    return RoundState(rolls.round, fighters)


def _left_order(initiative: Entry, unread: set[str]) -> bool:
    """Say whether a fighter has left the order.

    An NPC whose initiative is hidden is out of sight. A player's character keeps their place.
    """
    return initiative.pk in unread and initiative.character is not None and initiative.character.is_npc


@compiled
def _open_round(campaign_id: str) -> QuerySet[Round]:
    return Round.objects.filter(campaign_id=campaign_id, open=True)
