"""A character's saved weapons and spells."""

from typing import Any

from campaigns.models import Character, Member, Weapon
from campaigns.support.edits import Edits, require_same
from campaigns.support.limits import MAX_WEAPONS
from campaigns.support.news import report_change
from campaigns.support.refusal import Refusal, require_room

from .services import editing
from .values import read_weapon


def add_weapon(*, by: Member, character: Character, pk: str, values: dict[str, Any]) -> None:
    with editing(by, character) as character:
        if made := character.weapons.filter(pk=pk).first():
            require_same(values, read_weapon(made), made.get_absolute_url())
            return
        require_room(character.weapons.count(), MAX_WEAPONS, "weapons and spells")
        weapon = Weapon(pk=pk, character=character, **values)
        _check(weapon)
        weapon.save(force_insert=True)
        report_change(by, character, [f"Added {_summary(weapon)}"])


def edit_weapon(*, by: Member, weapon: Weapon, edits: Edits) -> None:
    with editing(by, weapon.character) as character:
        current = character.weapons.filter(pk=weapon.pk).first()
        if current is None:
            raise Refusal(f"{weapon.name} has just been deleted.")
        before = _summary(current)
        if changes := edits.against(read_weapon(current)):
            if "skill_id" in changes:
                changes["lost_skill"] = ""
            for field, value in changes.items():
                setattr(current, field, value)
            _check(current)
            current.save(update_fields=changes)
            report_change(by, character, [f"{before} → {_summary(current)}"])


def delete_weapon(*, by: Member, weapon: Weapon) -> None:
    with editing(by, weapon.character) as character:
        weapon.delete()
        report_change(by, character, [f"Removed {weapon.name}"])


def _check(weapon: Weapon) -> None:
    if weapon.keep and weapon.keep > weapon.count:
        raise Refusal(f"You cannot keep more dice than the {weapon.count} rolled.", "keep")


def _summary(weapon: Weapon) -> str:
    skill = f", {weapon.skill.name}" if weapon.skill else ", no skill" if weapon.lost_skill else ""
    return f"{weapon.name} ({weapon.notation} {weapon.kind}{skill})"
