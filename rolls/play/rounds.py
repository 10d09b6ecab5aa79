"""The fight that is on: all of it, and as one viewer may know it."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from django.db.models import QuerySet

from campaigns.compiled import compiled
from campaigns.models import Character
from rolls.log.record import Record
from rolls.log.visibility import Sight, Viewer, can_read, has_seen, sight
from rolls.models import Audience, Entry, Kind, Place, Round
from rolls.rules.order import Action, Order, Step
from rolls.rules.ruleset import InitiativeRules, Ruleset

FIGHT_OVER = "The fight is over."


class Fight:
    """The open round, secrets included. Its order is the same for everyone, less those they don't see."""

    def __init__(self, current: Round, rules: InitiativeRules) -> None:
        self.round, self.rules = current, rules
        places = (each for each in _places(current.campaign_id) if not each.character.retired)
        self.places = {each.character_id: each for each in sorted(places, key=_arrival)}
        self.entries = {each.pk: each for each in sorted(_entries(current.pk), key=lambda each: each.number)}
        # The entry that began the round, whose card lists its initiative.
        self.news = next((each for each in self.entries.values() if each.kind == Kind.ROUND), None)
        # By character id. The second has the secret rolls, and each step that may have applied one.
        self.initiatives: dict[str, Entry] = {}
        self.asides: dict[str, list[Entry]] = defaultdict(list)
        self.order = Order(self._down_at_first())
        # Of what the players have seen: the action that was taken last, and whether the marker has moved.
        self.latest: Action | None = None
        self._has_begun = False
        for entry in self.entries.values():
            if place := self.places.get(entry.character_id or ""):
                entry.character = place.character
            self._follow(entry, place)
            if (latest := self.order.latest) and not self.places[latest.who].unseen:
                self.latest, self._has_begun = latest, True

    @cached_property
    def is_gathering(self) -> bool:
        """Whether the round has yet to begin, because someone has no initiative."""
        seen = (place.character for place in self.places.values() if not place.unseen)
        return not self._has_begun and any(
            each.pk not in self.initiatives and not each.is_down for each in seen
        )

    @cached_property
    def marker(self) -> int | None:
        """The initiative whose turn it is. An unseen NPC never holds it up."""
        seen = (pk for pk, place in self.places.items() if not place.unseen)
        return max((action.initiative for pk in seen for action in self.order.waiting(pk)), default=None)

    @property
    def is_untouched(self) -> bool:
        """Whether nothing has happened in the round but initiative, and people going down or getting up."""
        acts = (each.move["act"] if each.move else each.kind for each in self.entries.values())
        return all(act in (Kind.ROUND, Kind.INITIATIVE, "down", "up") for act in acts)

    def is_seen(self, character: Character) -> bool:
        """Tell whether the players know of the character."""
        place = self.places.get(character.pk)
        return not character.is_npc or (place is not None and not place.unseen)

    def _down_at_first(self) -> list[str]:
        down = {pk: place.character.is_down for pk, place in self.places.items()}
        for entry in reversed(self.entries.values()):
            if entry.move and entry.move["act"] in ("down", "up"):
                down[entry.character_id or ""] = entry.move["act"] == "up"
        return [pk for pk, was_down in down.items() if was_down]

    def _follow(self, entry: Entry, place: Place | None) -> None:
        who = entry.character_id or ""
        if entry.kind == Kind.STEP:
            step = Step(**entry.move or {})
            self.order.step(who, step)
            self._has_begun |= entry.audience == Audience.EVERYONE and step.act not in ("down", "up")
            if place and step.act in ("done", "skip") and not place.unseen:
                self.asides[who].append(entry)
        elif place and entry.kind == Kind.INITIATIVE:
            record = Record.load(entry.record)
            self.initiatives[who] = entry
            self.order.join(who, record.result.totals, record.declared)
        elif place and entry.kind == Kind.CHECK:
            was_open = Audience.EVERYONE in (entry.audience, entry.hidden_from)
            if was_open or place.unseen or entry.number < place.seen_since:
                self.order.roll(who, entry.pk, cancels=entry.outcome in self.rules.cancelled_by)
            else:
                self.asides[who].append(entry)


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
    def last_foe(self) -> Character | None:
        """Whom they last attacked, if the viewer sees them still standing."""
        place = self.fight.places.get(self.place.foe_id or "")
        if place is None or place.character.is_down or (place.unseen and not self.viewer.is_gm):
            return None
        return place.character

    @property
    def must_declare(self) -> bool:
        return not (self.actions or self.character.is_down)

    @property
    def has_acted(self) -> bool:
        return self.actions_left < len(self.actions)

    @property
    def is_acting(self) -> bool:
        return any(self.is_marked(action) for action in self.waiting[:1])

    def is_marked(self, action: Action) -> bool:
        """Tell whether it is that action's turn. An unseen NPC's stays once the marker is past."""
        marker = self.fight.marker
        is_reached = marker is None or action.initiative >= marker
        return action.status == "waiting" and is_reached and not self.fight.is_gathering

    def label(self, action: Action) -> str:
        """Say what an action was or is to be, unless the GM has hidden that."""
        source = self.fight.entries[action.roll] if action.roll else self.initiative
        if source is None or not can_read(self.viewer, source):
            return ""
        return source.what if action.roll else action.label

    @cached_property
    def unapplied(self) -> list[Entry]:
        """The secret rolls that the viewer knows of, whose actions still wait in the shared order."""
        rolls: list[Entry] = []
        for entry in self._asides:
            rolls = rolls[1:] if entry.kind == Kind.STEP else [*rolls, entry]
        return rolls

    @property
    def is_cancelled(self) -> bool:
        """Whether a bodge has cost them an action."""
        outcomes = {each.outcome for each in self._asides if has_seen(self.viewer, each)}
        in_secret = self.waiting and not outcomes.isdisjoint(self.fight.rules.cancelled_by)
        return bool(in_secret) or any(action.cause == "bodge" for action in self.actions)

    @property
    def actions_left(self) -> int:
        left = max(len(self.waiting) - len(self.unapplied), 0)
        return 0 if left and self.is_cancelled else left

    @property
    def _asides(self) -> list[Entry]:
        return [
            each
            for each in self.fight.asides.get(self.character.pk, ())
            if each.kind == Kind.STEP
            or sight(self.viewer, each) is Sight.BLIND
            or has_seen(self.viewer, each)
        ]


@dataclass(frozen=True)
class Row:
    """One action of the order."""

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
        # By character id.
        self.fighters = {
            pk: Fighter(viewer, fight, place)
            for pk, place in fight.places.items()
            if viewer.is_gm or not place.unseen
        }

    @cached_property
    def rows(self) -> list[Row]:
        """The order, highest initiative first."""
        rows = [Row(fighter, action) for fighter in self.fighters.values() for action in fighter.actions]
        return sorted(rows, key=lambda row: -row.action.initiative)

    @cached_property
    def acting(self) -> list[Fighter]:
        acting = [each for each in self.fighters.values() if each.is_acting]
        return sorted(acting, key=lambda each: -each.waiting[0].initiative)

    @property
    def acting_now(self) -> list[Character]:
        return [each.character for each in self.acting]

    @property
    def acting_next(self) -> list[Character]:
        later = [row for row in self.rows if row.action.status == "waiting" and not row.is_marked]
        together = (row for row in later if row.action.initiative == later[0].action.initiative)
        return list(dict.fromkeys(row.fighter.character for row in together))

    @property
    def undeclared(self) -> list[Fighter]:
        return [each for each in self.fighters.values() if each.must_declare]

    @property
    def out_of_order(self) -> list[Fighter]:
        """Those with no action this round: they are down, or have yet to roll initiative."""
        return [each for each in self.fighters.values() if not each.actions]


def _arrival(place: Place) -> tuple[datetime, str]:
    return place.created, place.character.name


def open_fight(campaign_id: str, ruleset: Ruleset) -> Fight | None:
    if ruleset.initiative:
        for current in _open_round(campaign_id):
            return Fight(current, ruleset.initiative)
    return None


def round_for(viewer: Viewer, fight: Fight | None) -> RoundState | None:
    return RoundState(viewer, fight) if fight else None


@compiled
def _open_round(campaign_id: str) -> QuerySet[Round]:
    return Round.objects.filter(campaign_id=campaign_id, open=True)


def _places(campaign_id: str) -> QuerySet[Place]:
    return Place.objects.filter(campaign_id=campaign_id).select_related("character")


def _entries(round_id: str) -> QuerySet[Entry]:
    return Entry.objects.filter(round=round_id, voided=False)
