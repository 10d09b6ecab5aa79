"""Creating, editing, claiming, retiring, copying and deleting characters."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from copy import copy as shallow_copy
from itertools import count, product
from typing import Any

from django.db.models import QuerySet
from django.urls import reverse

from campaigns.access import controls, lasting_characters, sheet_lock
from campaigns.models import Campaign, Character, Member, Weapon, new_id
from campaigns.models.base import NAME_LENGTH
from campaigns.seats.services import as_gm, seated
from campaigns.skills.catalog import catalog_of
from campaigns.support.deletion import is_heavy, lighten
from campaigns.support.edits import Edits, require_same
from campaigns.support.limits import FIGHT_RANGES, MAX_CHARACTERS, MAX_OWN_CHARACTERS
from campaigns.support.names import folded, require_unused
from campaigns.support.news import report_cast, report_change, report_retirement, report_roster
from campaigns.support.refusal import Refusal, require_room
from campaigns.support.signals import duplicated, full_health_changed
from campaigns.support.writing import writing

from .points import points_of, use_up_grants
from .values import LEVEL, OFFSET, SCORE, read_sheet, write_sheet


def unclaimed(campaign: Campaign) -> QuerySet[Character]:
    free = campaign.characters.filter(player=None, is_npc=False, retired=False)
    return free.exclude(mark=Character.Mark.DEAD)


def in_play(member: Member) -> QuerySet[Character]:
    """List the member's characters that are neither retired nor dead."""
    return member.characters.filter(retired=False).exclude(mark=Character.Mark.DEAD)


def why_no_more(member: Member) -> str:
    """Say why the member cannot make or pick a character, or return "". Locked sheets allow one in play."""
    if member.campaign.archived or member.is_gm:
        return sheet_lock(member)
    if member.characters.count() >= MAX_OWN_CHARACTERS:
        return f"You have {MAX_OWN_CHARACTERS} characters, which is the limit. The GM can give you more."
    return sheet_lock(member) if in_play(member).exists() else ""


def may_bring_back(member: Member, character: Character) -> bool:
    return not sheet_lock(member) and (member.is_gm or character.retired_by_player)


def may_give_back(member: Member, character: Character) -> bool:
    """Say whether the member may give the character back.

    Only a character that the member picked qualifies. Otherwise a player could get round locked sheets by
    giving a character away and making a new one.
    """
    is_theirs = character.player_id == member.pk and character.picked
    return is_theirs and not character.retired and not member.campaign.archived


def create_character(*, by: Member, pk: str, values: dict[str, Any], is_npc: bool = False) -> None:
    with writing(by.campaign):
        made = by.campaign.characters.filter(pk=pk).first()
        if made is None:
            add_character(by, Character(pk=pk, is_npc=is_npc), values)
        elif controls(by, made):
            require_same(values, read_sheet(made), reverse("sheet", args=[made.campaign_id, pk]))


def claim_character(*, by: Member, character_id: str) -> None:
    with writing(by.campaign):
        if by.characters.filter(pk=character_id).exists():
            return
        _require_may_add(by)
        character = unclaimed(by.campaign).filter(pk=character_id).first()
        if character is None:
            raise Refusal("That character is no longer free. Pick another, or make your own.")
        character.player, character.picked = by, True
        character.save(update_fields=["player", "picked"])
        report_roster(by, character, deed="picked")


def give_back_character(*, by: Member, character: Character) -> None:
    """Leave the character for another player to pick. This works even while sheets are locked."""
    with writing(by.campaign):
        character.refresh_from_db()
        if not may_give_back(by, character):
            raise Refusal(f"Only the GM can take {character.name} back.")
        # Report first, while the player still has the character, so that the player gets the update.
        report_change(by, character, deed="gave back")
        character.player, character.picked = None, False
        character.save(update_fields=["player", "picked"])
        report_change(by)


def edit_sheet(*, by: Member, character: Character, edits: Edits) -> None:
    with editing(by, character) as character:
        before = read_sheet(character)
        changes = edits.against(before)
        if not changes:
            return
        handed_over = {"picked": False} if "player_id" in changes else {}
        looks = character.name, character.shape
        points = points_of(by.campaign, character)
        fields = write_sheet(character, changes | handed_over)
        fields |= use_up_grants(character, points, points_of(by.campaign, character))
        _check(character, changes)
        character.save(update_fields=fields)
        if "health" in changes:
            full_health_changed.send(Character, before={character.pk: before["health"]}, by=by)
            character.refresh_from_db(fields=Character.HEALTH_FIELDS)
        looks_the_same = looks == (character.name, character.shape)
        is_private = looks_the_same if character.is_npc else fields == {"hero_points"}
        tell = report_change if is_private else report_roster
        tell(by, character, _describe(by.campaign, before, changes))


def edit_prose(*, by: Member, character: Character, edits: Edits) -> None:
    """Save notes or a description. They affect no roll, so they ignore locked sheets and are not logged."""
    with editing(by, character, despite_lock=True) as character:
        character.save(update_fields=edits.apply(character))


def retire_character(*, by: Member, character: Character, retired: bool) -> None:
    with editing(by, character) as character:
        was_retired = character.retired
        if was_retired and not may_bring_back(by, character):
            if retired:
                return
            raise Refusal(f"Only the GM can bring {character.name} back.")
        character.retired, character.retired_by_player = retired, retired and not by.is_gm
        character.save(update_fields=["retired", "retired_by_player"])
        if retired != was_retired:
            report_retirement(by, character)
            report_roster(by, character)


def duplicate_character(*, by: Member, character: Character, pk: str) -> None:
    """Copy a character.

    The copy has the same numbers, weapons, saved rolls and text, the next free number in its name, and no
    player.
    """
    with editing(by, character) as character:
        if not by.campaign.characters.filter(pk=pk).exists():
            texts = {field: getattr(character, field) for field in Character.prose_fields()}
            copy = Character(pk=pk, is_npc=character.is_npc, **texts)
            _copy(by, character, copy, _next_name(character))
            duplicated.send(Character, original=character, copy=copy)


def recruit_npc(*, by: Member, character: Character, pk: str) -> None:
    """Bring an NPC into the party.

    A copy without the description joins the party, and the NPC retires. Converting the NPC itself would show
    the players its past calls.
    """
    with editing(by, character) as character:
        if not by.campaign.characters.filter(pk=pk).exists():
            _copy(by, character, Character(pk=pk, conditions=character.conditions), character.name)
            retire_character(by=by, character=character, retired=True)


def delete_character(*, by: Member, character: Character) -> None:
    """Delete a character. One with a long history is retired first, and stays retired if interrupted."""
    if is_heavy(character):
        with as_gm(by):
            retire_character(by=by, character=character, retired=True)
        lighten(by.campaign, character)
    with as_gm(by), editing(by, character) as character:
        remove_character(by, character)


def remove_character(by: Member, character: Character) -> None:
    """Delete a character at once. Call inside `writing`."""
    if character.is_npc:
        report_roster(by, character)
    Character.objects.filter(pk=character.pk).delete()
    report_cast(character)
    if not character.is_npc:
        report_change(by)


@contextmanager
def editing(by: Member, character: Character, *, despite_lock: bool = False) -> Iterator[Character]:
    """Lock the campaign, and yield the character freshly read. Refuse if `by` may no longer change it."""
    with writing(by.campaign):
        by.campaign.refresh_from_db()
        current = by.campaign.characters.filter(pk=character.pk).first()
        if current is None or not controls(by, current):
            raise Refusal(f"{character.name} has just been deleted or handed to someone else.")
        if (reason := sheet_lock(by)) and (by.campaign.archived or not despite_lock):
            raise Refusal(reason)
        yield current


def add_character(by: Member, character: Character, values: dict[str, Any]) -> None:
    """Save a new character with these values, for `by` to play unless `by` is a GM. Call inside `writing`."""
    _require_may_add(by)
    require_room(lasting_characters(by).count(), MAX_CHARACTERS, "characters")
    character.campaign, character.player = by.campaign, None if by.is_gm else by
    write_sheet(character, values)
    _check(character, values)
    character.save(force_insert=True)
    report_roster(by, character, deed="" if by.is_gm else "made")


def _copy(by: Member, character: Character, copy: Character, name: str) -> None:
    for field in ("counters", *Character.GRANT_FIELDS):
        setattr(copy, field, getattr(character, field))
    add_character(by, copy, read_sheet(character) | {"name": name, "player_id": None})
    copy_weapons(character, [copy])


def copy_weapons(owner: Character, others: Sequence[Character]) -> None:
    copies = []
    for original, other in product(owner.weapons.all(), others):
        copies.append(weapon := shallow_copy(original))
        weapon.pk, weapon.character = new_id(), other
    Weapon.objects.bulk_create(copies)


def _require_may_add(by: Member) -> None:
    if reason := why_no_more(by):
        raise Refusal(reason)


def _check(character: Character, changes: dict[str, Any]) -> None:
    if "name" in changes:
        others = _peers(character).exclude(pk=character.pk).values_list("name", flat=True)
        require_unused(character.name, others, "There is already a character called {}.")
    if changes.get("player_id") and not seated(character.campaign).filter(pk=changes["player_id"]).exists():
        raise Refusal("That member has just been removed.", "player_id")


def _peers(character: Character) -> QuerySet[Character]:
    """List the characters whose names this character's name must differ from.

    NPCs and party members are checked apart, since a clash with an NPC would reveal the NPC to a player.
    """
    return character.campaign.characters.filter(is_npc=character.is_npc, is_copy=False)


def _next_name(character: Character) -> str:
    taken = set(map(folded, _peers(character).values_list("name", flat=True)))
    stem = re.sub(r" \d+$", "", character.name)[: NAME_LENGTH - len(f" {MAX_CHARACTERS}")].rstrip()
    return next(name for number in count(2) if folded(name := f"{stem} {number}") not in taken)


def _describe(campaign: Campaign, before: dict[str, Any], changes: dict[str, Any]) -> list[str]:
    catalog = catalog_of(campaign)
    labels = {"name": "Name", "hero_points": "Hero points"} | {key: key.title() for key in FIGHT_RANGES}
    labels |= {SCORE + key: row.name for key, row in catalog.attributes.items()}
    labels |= {LEVEL + key: row.name for key, row in catalog.skills.items()}
    labels |= {OFFSET + key: f"{row.name} offset" for key, row in catalog.skills.items()}
    lines = [f"{labels[key]} {before.get(key, 0)} → {new}" for key, new in changes.items() if key in labels]
    if "player_id" in changes:
        player = campaign.members.filter(pk=changes["player_id"]).first()
        lines.append(f"Handed to {player.name}" if player else "Free for any player to pick")
    return lines
