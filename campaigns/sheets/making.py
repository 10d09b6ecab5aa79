"""Stores a new character together with its weapons and counters."""

from collections.abc import Sequence
from typing import Any

from campaigns.access import controls
from campaigns.models import Member, Weapon
from campaigns.models.counters import Counter
from campaigns.support.refusal import Refusal
from campaigns.support.writing import writing

from .counter_services import checked_counters
from .services import create_character
from .weapon_services import summary_of


def make_character(
    *,
    by: Member,
    pk: str,
    values: dict[str, Any],
    is_npc: bool,
    weapons: Sequence[Weapon] = (),
    counters: Sequence[Counter] = (),
) -> None:
    """The items need no unlocked sheet, since a player's first character can be made under a lock."""
    stored_counters = checked_counters(list(counters))
    with writing(by.campaign):
        character = by.campaign.characters.filter(pk=pk)
        made = character.first()
        if made and controls(by, made) and made.name == values["name"]:
            has_weapons = {*map(summary_of, weapons)} <= {*map(summary_of, made.weapons.all())}
            if not has_weapons or any(each not in made.counters for each in stored_counters):
                raise Refusal(
                    f"Your first try went through: {made.name} is saved, but without the changes that you "
                    f"have made since. Open {made.name}’s sheet to make those changes."
                )
        create_character(by=by, pk=pk, values=values, is_npc=is_npc)
        if made is None:
            character.update(counters=stored_counters)
            for weapon in weapons:
                weapon.character_id = pk
            Weapon.objects.bulk_create(weapons)
