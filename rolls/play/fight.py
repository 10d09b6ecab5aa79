"""The current fight, including the GM's secrets. `rounds.py` narrows it to what one viewer may know."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime
from functools import cached_property
from math import inf

from django.db.models import QuerySet

from campaigns.models import Character
from campaigns.models.absences import comings_and_goings
from campaigns.support.compiled import compiled
from rolls.log.record import Record
from rolls.models import Audience, Entry, Kind, Place, Round
from rolls.rules.order import MOVES, Action, Order, Step, TurnOrder
from rolls.rules.ruleset import InitiativeRules, Ruleset

_WITH_CHARACTERS = Place.objects.select_related("character").defer(*Character.prose_fields("character"))

# What can happen in a round without anybody having acted in it.
_NOT_ACTING = frozenset({Kind.ROUND, Kind.INITIATIVE, "down", "up", "late", "condition", *MOVES})


class Fight:
    """The open round, replayed from its entries.

    Every viewer gets the same order, minus the NPCs that are hidden from them.
    """

    def __init__(
        self, current: Round, rules: InitiativeRules, places: Iterable[Place], entries: Iterable[Entry]
    ) -> None:
        self.round, self.rules = current, rules
        places = (each for each in places if not each.character.retired)
        self.places = {each.character_id: each for each in sorted(places, key=_arrival)}
        self.entries = {each.pk: each for each in sorted(entries, key=lambda each: each.number)}
        # The entry that began the round, whose card lists its initiative.
        self.news = next((each for each in self.entries.values() if each.kind == Kind.ROUND), None)
        # Both are keyed by character id. `secret_entries` holds the secret rolls that have not used up an
        # action, and each step that may have applied one.
        self.initiatives: dict[str, Entry] = {}
        self.secret_entries: dict[str, list[Entry]] = defaultdict(list)
        unseen = {pk for pk, place in self.places.items() if place.unseen}
        self.order = (TurnOrder if rules.takes_turns else Order)(self._down_at_first(), unseen)
        # The last action that the players saw, and whether they have seen the marker move.
        self.latest: Action | None = None
        self._has_begun = False
        # When each fighter went away or came back, the latest first.
        fighters = (place.character for place in self.places.values())
        self._attendance = comings_and_goings(fighters, current.created)[::-1]
        for entry in self.entries.values():
            if self._attendance:
                self._follow_attendance(entry.created.timestamp())
            if place := self.places.get(entry.character_id or ""):
                entry.character = place.character
            self._follow(entry, place)
            if (latest := self.order.latest) and not self.places[latest.who].unseen:
                self.latest, self._has_begun = latest, True
        self._follow_attendance(inf)

    @cached_property
    def is_gathering(self) -> bool:
        """Whether the round is still waiting for someone to roll initiative."""
        seen = (place.character for place in self.places.values() if not place.unseen)
        return not self._has_begun and any(
            each.pk not in self.initiatives and not (each.is_out or each.is_away) for each in seen
        )

    @cached_property
    def marked(self) -> Action | None:
        """The first action that waits. The marker never waits for an unseen NPC."""
        return self.order.marked

    @property
    def marker(self) -> int | None:
        """The initiative number whose turn it is."""
        return self.marked.initiative if self.marked else None

    @property
    def is_under_way(self) -> bool:
        """Whether the players have been shown a marker, so that whoever joins now is late."""
        return not self.is_gathering and any(not self.places[pk].unseen for pk in self.initiatives)

    @property
    def turn_of(self) -> str:
        """The id of the one fighter whose turn it is, if fighters take turns."""
        return self.marked.who if self.rules.takes_turns and self.marked and not self.is_gathering else ""

    def is_reached(self, action: Action) -> bool:
        """Tell whether the marker is on the action or past it."""
        return not (self.is_gathering or (self.marked and self.order.is_ahead(self.marked, action)))

    def turn_has_come(self, character_id: str) -> bool:
        turns = self.order.actions.get(character_id, ())
        return any(each.status == "done" or self.is_reached(each) for each in turns)

    @property
    def is_untouched(self) -> bool:
        """Whether nothing has happened in the round that a fighter did, or that moved the marker by hand."""
        acts = (each.move["act"] if each.move else each.kind for each in self.entries.values())
        return _NOT_ACTING.issuperset(acts)

    def is_seen(self, character: Character) -> bool:
        """Tell whether the players know of the character."""
        place = self.places.get(character.pk)
        return not character.is_npc or (place is not None and not place.unseen)

    def _down_at_first(self) -> list[str]:
        down = {pk: place.character.is_out for pk, place in self.places.items()}
        for entry in reversed(self.entries.values()):
            if entry.move and entry.move["act"] in ("down", "up"):
                down[entry.character_id or ""] = entry.move["act"] == "up" and not entry.move.get("dying")
        return [pk for pk, was_down in down.items() if was_down]

    def _follow_attendance(self, until: float) -> None:
        while self._attendance and self._attendance[-1][0] <= until:
            _, who, away = self._attendance.pop()
            self.order.set_away(who, away)

    def _follow(self, entry: Entry, place: Place | None) -> None:
        who = entry.character_id or ""
        if entry.kind == Kind.STEP:
            step = Step(**entry.move or {})
            self.order.step(who, step)
            self._has_begun |= entry.audience == Audience.EVERYONE and step.act not in ("down", "up", *MOVES)
            if place and step.act in ("done", "skip") and not place.unseen:
                self.secret_entries[who].append(entry)
        elif place and entry.kind == Kind.INITIATIVE:
            record = Record.load(entry.record)
            self.initiatives[who] = entry
            totals, ties = record.result.totals, tiebreak(self.rules, record, is_npc=place.character.is_npc)
            self.order.join(who, totals, record.declared, tiebreak=ties, arrival=entry.number)
        elif place and entry.is_roll:
            was_open = Audience.EVERYONE in (entry.audience, entry.hidden_from)
            if was_open or place.unseen or entry.number < place.seen_since:
                self._count_roll(entry, place.character)
            else:
                self.secret_entries[who].append(entry)

    def _count_roll(self, roll: Entry, character: Character) -> None:
        """Fill an action with a roll. Only a roll that counts towards one has a round; see `actions.py`."""
        is_npcs_attack = self.rules.takes_turns and character.is_npc and roll.kind == Kind.CHECK
        self.order.roll(
            character.pk,
            roll.pk,
            cancels=roll.outcome in self.rules.cancelled_by,
            attacks_a_turn=_attacks_a_turn(roll, character) if is_npcs_attack else 1,
        )


def tiebreak(rules: InitiativeRules, record: Record, *, is_npc: bool) -> tuple[int, ...]:
    """Rank an initiative roll among those of the same total. The higher goes first."""
    if not rules.takes_turns:
        return ()
    return record.initiative.dexterity if record.initiative else 0, not is_npc


def _attacks_a_turn(attack: Entry, npc: Character) -> int:
    """Return how many attacks end the NPC's turn. Raising the sheet's number reopens no finished turn."""
    at_the_time: int = (attack.record or {}).get("attacks_a_turn") or npc.attacks_a_turn
    return min(at_the_time, npc.attacks_a_turn)


def _arrival(place: Place) -> tuple[datetime, str]:
    return place.created, place.character.name


def open_fight(campaign_id: str, ruleset: Ruleset) -> Fight | None:
    if ruleset.initiative:
        for current in _open_round(campaign_id):
            return Fight(current, ruleset.initiative, _places(campaign_id), _entries(current.pk))
    return None


@compiled
def _open_round(campaign_id: str) -> QuerySet[Round]:
    return Round.objects.filter(campaign_id=campaign_id, open=True)


def _places(campaign_id: str) -> QuerySet[Place]:
    return _WITH_CHARACTERS.filter(campaign_id=campaign_id)


def _entries(round_id: str) -> QuerySet[Entry]:
    return Entry.objects.filter(round=round_id, voided=False)
