from dataclasses import dataclass
from itertools import groupby, zip_longest

from django.db.models import QuerySet, Subquery

from campaigns.compiled import compiled
from campaigns.models import Character

from ..models import Audience, Entry, Kind, Round
from ..record import Record
from ..rules.values import Outcome
from ..visibility import Viewer, readable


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
        return [
            Action(int(value), self.initiative.who, self.checks[place].what, "done")
            if place < len(self.checks)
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
        checks = [entry for entry in entries if entry.kind == Kind.CHECK]
        turns = {
            entry.character_id: Turn(
                entry,
                Record.load(entry.record),
                [check for check in checks if check.character_id == entry.character_id],
            )
            for entry in entries
            if entry.kind == Kind.INITIATIVE and entry.character_id
        }
        return RoundState(current, turns)
    return None


@compiled
def _open_round(campaign_id: str) -> QuerySet[Round]:
    return Round.objects.filter(campaign_id=campaign_id, open=True)


@compiled
def _entries_in(viewer: Viewer, round_id: str) -> QuerySet[Entry]:
    return readable(viewer).filter(round=round_id, voided=False)


def fought_before(current: Round) -> set[str]:
    """The ids of the characters who took part in the previous round of this fight."""
    return set(_previous_entries(current).values_list("character", flat=True))


def unseen_before(current: Round, character: Character) -> bool:
    """Whether the GM kept this NPC out of the order that players saw in the previous round."""
    hidden = _previous_entries(current).filter(kind=Kind.INITIATIVE, audience=Audience.GM, voided=False)
    return character.is_npc and hidden.filter(character=character).exists()


def _previous_entries(current: Round) -> QuerySet[Entry]:
    earlier = Round.objects.filter(campaign_id=current.campaign_id, number=current.number - 1)
    previous = earlier.order_by("-created").values("pk")[:1]
    return Entry.objects.filter(round=Subquery(previous))
