from dataclasses import dataclass
from itertools import groupby, zip_longest

from django.db.models import QuerySet, Subquery

from campaigns.compiled import compiled
from campaigns.models import Character

from ..models import Audience, Entry, Kind, Round
from ..record import Record
from ..rules.values import Outcome
from ..visibility import Viewer, can_read, readable, since_hidden


@dataclass(frozen=True)
class Action:
    initiative: int
    who: str
    label: str
    # "waiting", "done" or "cancelled"
    status: str


@dataclass(frozen=True)
class Turn:
    """One character's round: their initiative roll, and the checks that have used its actions."""

    initiative: Entry
    record: Record
    checks: list[Entry]
    # The ids of rolls that the GM has since hidden from the viewer. They still use their actions.
    unread: set[str]

    @property
    def declared(self) -> int:
        return len(self.record.result.totals)

    @property
    def cancelled(self) -> bool:
        return len(self.checks) < self.declared and any(each.outcome == Outcome.BODGE for each in self.checks)

    @property
    def actions_left(self) -> int:
        return 0 if self.cancelled else max(self.declared - len(self.checks), 0)

    def actions(self) -> list[Action]:
        """Checks use up actions from the highest initiative down."""
        slots = zip_longest(self.record.result.totals, self.record.declared[: self.declared], fillvalue="")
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
    turns: dict[str, Turn]

    @property
    def order(self) -> list[tuple[int, list[Action]]]:
        """Highest initiative first; equal values act together."""
        actions = [action for turn in self.turns.values() for action in turn.actions()]
        actions.sort(key=lambda action: -action.initiative)
        return [(value, list(same)) for value, same in groupby(actions, lambda action: action.initiative)]


def current_round(viewer: Viewer) -> RoundState | None:
    """The open round, from the rolls that the viewer can read: a secret one uses up nothing they can see."""
    for current in _open_round(viewer.campaign_id):
        entries = sorted(_entries_in(viewer, current.pk), key=lambda each: each.number)
        unread = {entry.pk for entry in entries if not can_read(viewer, entry)}
        checks = [entry for entry in entries if entry.kind == Kind.CHECK]
        turns = {
            entry.character_id: Turn(
                entry,
                Record.load(entry.record),
                [check for check in checks if check.character_id == entry.character_id],
                unread,
            )
            for entry in entries
            if entry.kind == Kind.INITIATIVE and entry.character_id and not _left_order(entry, unread)
        }
        return RoundState(current, turns)
    return None


def _left_order(initiative: Entry, unread: set[str]) -> bool:
    """An NPC whose initiative is hidden is out of sight. A player's character keeps their place."""
    return initiative.pk in unread and initiative.character is not None and initiative.character.is_npc


@compiled
def _open_round(campaign_id: str) -> QuerySet[Round]:
    return Round.objects.filter(campaign_id=campaign_id, open=True)


@compiled
def _entries_in(viewer: Viewer, round_id: str) -> QuerySet[Entry]:
    return (readable(viewer) | since_hidden(viewer)).filter(round=round_id, voided=False)


def fought_before(current: Round) -> set[str]:
    """The ids of the characters who took part in the previous round of this fight."""
    return set(_previous_entries(current).values_list("character", flat=True))


def unseen_before(current: Round, character: Character) -> bool:
    """Whether the GM kept this NPC out of the order that players saw in the previous round."""
    hidden = _previous_entries(current).filter(kind=Kind.INITIATIVE, audience=Audience.GM, voided=False)
    return character.is_npc and hidden.filter(character=character).exists()


def _previous_entries(current: Round) -> QuerySet[Entry]:
    """By the log's numbers, since the clock may have been set back between one fight and the next."""
    if current.number == 1:
        return Entry.objects.none()
    starts = Entry.objects.filter(campaign_id=current.campaign_id, kind=Kind.ROUND, outcome="")
    previous = starts.filter(round__isnull=False).exclude(round=current).order_by("-number")
    return Entry.objects.filter(round=Subquery(previous.values("round")[:1]))
