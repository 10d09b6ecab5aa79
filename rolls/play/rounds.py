"""The current fight, narrowed to what one viewer may know."""

from dataclasses import dataclass
from functools import cached_property

from campaigns.models import Character
from campaigns.support.pasted import published
from rolls.log.visibility import Viewer, can_read, has_seen, knows_of
from rolls.models import Entry, Kind, Place
from rolls.rules.order import Action

from .conditions import loses_turn
from .fight import Fight

FIGHT_OVER = "The fight is over."


@dataclass(frozen=True)
class Fighter:
    """A character in the fight, as one viewer knows them."""

    viewer: Viewer
    fight: Fight
    place: Place

    @property
    def character(self) -> Character:
        return self.place.character

    @property
    def initiative(self) -> Entry | None:
        return self.fight.initiatives.get(self.character.pk)

    @property
    def actions(self) -> list[Action]:
        return self.fight.order.actions.get(self.character.pk, [])

    @property
    def waiting(self) -> list[Action]:
        return self.fight.order.waiting(self.character.pk)

    @property
    def will_be_skipped(self) -> bool:
        """Whether a condition will take the fighter's turn away when it comes."""
        return loses_turn(self.character, self.viewer.ruleset)

    @property
    def last_foe(self) -> Character | None:
        """The character whom this fighter last attacked, if the viewer sees that character and they are not
        down.
        """
        place = self.fight.places.get(self.place.foe_id or "")
        if place is None or place.character.is_down or (place.unseen and not self.viewer.is_gm):
            return None
        return place.character

    @property
    def must_declare(self) -> bool:
        return not (self.actions or self.character.is_out or self.character.is_away)

    @property
    def has_acted(self) -> bool:
        in_time = [each for each in self.actions if each.cause != "late"]
        return self.actions_left < len(in_time) or any(each.attacks for each in in_time)

    @property
    def may_attack(self) -> bool:
        """Whether an attack is offered. Where fighters take turns, it needs no action."""
        return not self.character.is_down if self.fight.rules.takes_turns else self.actions_left > 0

    @property
    def attack_number(self) -> int:
        """For an NPC with several attacks a turn, which of them comes next. Otherwise 0."""
        has_several = self.character.is_npc and self.character.attacks_a_turn > 1
        if not (has_several and self.fight.rules.takes_turns and self.is_acting):
            return 0
        return min(self.waiting[0].attacks + len(self.unapplied) + 1, self.character.attacks_a_turn)

    @property
    def is_acting(self) -> bool:
        return any(self.is_marked(action) for action in self.waiting[:1])

    def is_marked(self, action: Action) -> bool:
        """Tell whether it is the action's turn.

        An unseen NPC's action stays marked after the marker has passed.
        """
        return action.status == "waiting" and self.fight.is_reached(action)

    @property
    def other_steps(self) -> list[int]:
        """The fighter's initiative numbers to which the marker can be moved."""
        return list(dict.fromkeys(each.initiative for each in self.actions if not self.is_marked(each)))

    @property
    def neighbours(self) -> dict[str, Character]:
        """Whom the GM can move this fighter "before" and "after". Unseen fighters are among them."""
        if not (self.fight.rules.takes_turns and self.actions):
            return {}
        sequence = self.fight.order.sequence
        position = sequence.index(self.actions[0])
        beside = {"before": position - 1, "after": position + 1}
        return {
            side: self.fight.places[sequence[at].who].character
            for side, at in beside.items()
            if 0 <= at < len(sequence)
        }

    def label(self, action: Action) -> str:
        """Return the words that describe an action, or an empty string if the GM has hidden them."""
        source = self.label_source(action)
        if source is None:
            return ""
        return published(source.what) if action.roll else action.label

    def label_source(self, action: Action) -> Entry | None:
        """Find the roll that an action takes its label from, if the viewer may read it."""
        source = self.fight.entries[action.roll] if action.roll else self.initiative
        return source if source and can_read(self.viewer, source) else None

    @cached_property
    def unapplied(self) -> list[Entry]:
        """The fighter's secret rolls that the viewer knows of, and whose actions still wait in the shared
        order.
        """
        rolls: list[Entry] = []
        for entry in self._secret_entries:
            rolls = rolls[1:] if entry.kind == Kind.STEP else [*rolls, entry]
        return rolls

    @property
    def is_cancelled(self) -> bool:
        """Whether a bodge has cost the fighter an action."""
        outcomes = {each.outcome for each in self._secret_entries if has_seen(self.viewer, each)}
        in_secret = self.waiting and not outcomes.isdisjoint(self.fight.rules.cancelled_by)
        return bool(in_secret) or any(action.cause == "bodge" for action in self.actions)

    @property
    def actions_left(self) -> int:
        left = max(len(self.waiting) - len(self.unapplied), 0)
        return 0 if left and self.is_cancelled else left

    @property
    def _secret_entries(self) -> list[Entry]:
        return [
            each
            for each in self.fight.secret_entries.get(self.character.pk, ())
            if each.kind == Kind.STEP or knows_of(self.viewer, each)
        ]


@dataclass(frozen=True)
class OrderedAction:
    """One action in the order, with the fighter who takes it."""

    fighter: Fighter
    action: Action

    @property
    def is_marked(self) -> bool:
        return self.fighter.is_marked(self.action)


class RoundState:
    def __init__(self, viewer: Viewer, fight: Fight) -> None:
        self.round = fight.round
        self.marker = fight.marker
        self.is_gathering = fight.is_gathering
        # Whether a roll uses up an action. If not, fighters take whole turns.
        self.counts_actions = not fight.rules.takes_turns
        self._order = fight.order
        # By character id.
        self.fighters = {
            pk: Fighter(viewer, fight, place)
            for pk, place in fight.places.items()
            if viewer.is_gm or not place.unseen
        }

    @cached_property
    def rows(self) -> list[OrderedAction]:
        """Every action that the viewer may see, in the order in which they are taken."""
        if not self.counts_actions:
            turns = (each for each in self._order.sequence if each.who in self.fighters)
            return [OrderedAction(self.fighters[each.who], each) for each in turns]
        rows = [
            OrderedAction(fighter, action) for fighter in self.fighters.values() for action in fighter.actions
        ]
        return sorted(rows, key=lambda row: -row.action.initiative)

    @property
    def label_sources(self) -> list[Entry]:
        """The rolls that supply the labels of the order's actions."""
        return list(dict.fromkeys(filter(None, (row.fighter.label_source(row.action) for row in self.rows))))

    @cached_property
    def acting(self) -> list[Fighter]:
        marked = {row.action.who: row.fighter for row in self.rows if row.is_marked}
        return list(marked.values())

    @property
    def acting_now(self) -> list[Character]:
        return [each.character for each in self.acting]

    @property
    def acting_next(self) -> list[Character]:
        waiting = (row for row in self.rows if row.action.status == "waiting" and not row.is_marked)
        later = [row for row in waiting if not row.fighter.will_be_skipped]
        together = (row for row in later if not self._order.is_ahead(later[0].action, row.action))
        return list(dict.fromkeys(row.fighter.character for row in together))

    @property
    def undeclared(self) -> list[Fighter]:
        return [each for each in self.fighters.values() if each.must_declare]

    @property
    def out_of_order(self) -> list[Fighter]:
        """The fighters with no action this round: they are down, or have yet to roll initiative."""
        return [each for each in self.fighters.values() if not each.actions]


def round_for(viewer: Viewer, fight: Fight | None) -> RoundState | None:
    return RoundState(viewer, fight) if fight else None
