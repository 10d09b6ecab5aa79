"""Giving characters a place in the fight, and making its copies of NPCs."""

from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import dataclass, field
from itertools import count, islice, product
from string import ascii_uppercase

from django.db.models import QuerySet
from django.utils import timezone

from campaigns.access import party_of
from campaigns.models import Character, new_id
from campaigns.models.base import NAME_LENGTH
from campaigns.sheets.services import copy_weapons
from campaigns.support.signals import cast_changed
from rolls.log.entries import post_news
from rolls.models import Audience, Kind, Part, Place, SavedRoll
from rolls.order.state import open_round
from rolls.play.taps import Tap
from rolls.play.visit import Visit
from rolls.rules.values import IllegalMove
from rolls.wording import listed

# Every move in a fight reads the whole round, so its size is limited. The limit is for each side, so that a
# player's refusal gives away no unseen NPCs.
MAX_FIGHTERS = 100
_MOST_NAMED = 4


@dataclass(frozen=True)
class Foes:
    """NPCs who come into a fight together."""

    # How many of each.
    counts: dict[Character, int] = field(default_factory=dict)
    unseen: bool = False
    actions: int = 1
    conditions: Sequence[str] = ()


def places_for(visit: Visit, foes: Foes) -> list[Place]:
    """Make the copies that are needed, and return an unsaved place for each foe."""
    present = [each.place for each in open_round(visit).fighters.values()]
    # A visible copy must not skip a number, which would give away an unseen foe.
    known = [each.character for each in present if foes.unseen or not each.unseen]
    taken = {each.name for each in (*known, *foes.counts)} | _party_names(visit)
    return [
        Place(character=character, kin=npc.name, unseen=foes.unseen, actions=foes.actions)
        for npc, number in foes.counts.items()
        for character in _cast(npc, number, present, taken, unseen=foes.unseen)
    ]


def _cast(
    npc: Character, number: int, present: list[Place], taken: set[str], *, unseen: bool
) -> list[Character]:
    """Return the characters who play `number` of this NPC, making copies where needed.

    A single foe is the NPC itself, so that its wounds outlast the fight, unless it is down or already there.
    A ready foe stands for its whole sort, and so always comes as a copy, until the GM renames it.
    """
    kin = [each for each in present if each.kin == npc.name or each.character == npc]
    # Unseen foes must not affect a visible foe's name.
    is_alone = number == 1 and all(each.unseen and not unseen for each in kin)
    if is_alone and not (kin or npc.is_down or npc.made_from == npc.name):
        return [npc]
    taken = taken | {each.character.name for each in kin}
    free = (name for name in _names(npc.name, unseen=unseen) if name not in taken)
    names = [npc.name] if is_alone else list(islice(free, number))
    copies = [_copy(npc, name) for name in names]
    Character.objects.bulk_create(copies)
    copy_weapons(npc, copies)
    SavedRoll.objects.bulk_create(
        SavedRoll(character=each, formula=saved.formula, label=saved.label)
        for saved in SavedRoll.objects.filter(character=npc)
        for each in copies
    )
    return copies


def _names(name: str, *, unseen: bool) -> Iterator[str]:
    letters = ("".join(each) for length in count(1) for each in product(ascii_uppercase, repeat=length))
    # "Guard 2 1" would read as twenty-one.
    sign = "#" if name[-1:].isdigit() else ""
    marks = letters if unseen else (f"{sign}{number}" for number in count(1))
    return (f"{name[: NAME_LENGTH - 4 - len(sign)].rstrip()} {mark}" for mark in marks)


def number_for_players(visit: Visit, place: Place) -> None:
    """Rename a lettered copy with the next free number, since "Goblin C" would give away A and B."""
    character = place.character
    if character.is_copy and character.name in islice(_names(place.kin, unseen=True), MAX_FIGHTERS):
        taken = {each.character.name for each in open_round(visit).fighters.values()} | _party_names(visit)
        character.name = next(name for name in _names(place.kin, unseen=False) if name not in taken)
        character.save(update_fields=["name"])


def _party_names(visit: Visit) -> set[str]:
    """A party member who sits the fight out may once have been "Guard 2"."""
    return set(party_of(visit.campaign).values_list("name", flat=True))


def _copy(npc: Character, name: str) -> Character:
    made = copy(npc)
    made.pk, made.created, made.name, made.is_copy = new_id(), timezone.now(), name, True
    made.conditions, made.hero_points = [], 0
    made.forget_wounds()
    # These fields are deferred, and could not be loaded under the new id.
    made.notes, made.description = "", npc.description
    return made


def enrol(visit: Visit, places: Sequence[Place]) -> None:
    present = [each.character for each in open_round(visit).fighters.values()]
    for place in places:
        place.campaign_id = visit.campaign.pk
        if place.character.retired:
            raise IllegalMove(f"{place.character.name} is retired.")
    for is_npc in {each.character.is_npc for each in places}:
        side = [each for each in (*present, *(each.character for each in places)) if each.is_npc == is_npc]
        if len(side) > MAX_FIGHTERS:
            raise IllegalMove(f"A fight has room for {MAX_FIGHTERS} {'NPCs' if is_npc else 'of the party'}.")
    Place.objects.bulk_create(places)
    visit.forget_round()


def announce(tap: Tap, places: list[Place]) -> None:
    if not places:
        raise IllegalMove("They are in the fight already.")
    seen = [each for each in places if not each.unseen]
    names = [each.character.name for each in seen or places]
    post_news(
        tap.visit.member,
        Kind.TABLE,
        f"{'joins' if len(names) == 1 else 'join'} the fight",
        who=listed(names, _MOST_NAMED)[:200],
        audience=Audience.EVERYONE if seen else Audience.GM,
        **tap.receipt,
    )


def retire_copies(visit: Visit) -> None:
    """Take the copies out of every list, and out of the calls that wait for them."""
    if first := _copies(visit).values_list("pk", flat=True).first():
        _copies(visit).update(retired=True)
        # The signal settles every pending call, so one is enough for all.
        cast_changed.send(Place, campaign_id=visit.campaign.pk, character_id=first)


def bring_back_copies(visit: Visit) -> None:
    _copies(visit).update(retired=False)
    in_calls = Part.objects.filter(character__in=_copies(visit)).values_list("character", flat=True)
    for pk in set(in_calls):
        cast_changed.send(Place, campaign_id=visit.campaign.pk, character_id=pk)


def _copies(visit: Visit) -> QuerySet[Character]:
    return visit.campaign.characters.filter(is_copy=True)


def clear(visit: Visit, places: QuerySet[Place]) -> None:
    """Take these places out of the fight. Copies of NPCs are deleted, and their rolls keep their names."""
    copies = list(places.filter(character__is_copy=True).values_list("character", flat=True))
    places.delete()
    if copies:
        Character.objects.filter(pk__in=copies).delete()
        # The copies' parts in calls were deleted with them, so one signal is enough for all.
        cast_changed.send(Place, campaign_id=visit.campaign.pk, character_id=copies[0])
    visit.forget_round()
