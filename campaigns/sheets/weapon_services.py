"""A character's saved weapons and spells."""

from typing import Any

from campaigns.models import Character, Member, Weapon
from campaigns.skills.catalog import catalog_of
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
        weapon = Weapon(pk=pk, character=character)
        write_weapon(by, weapon, values)
        weapon.save(force_insert=True)
        report_change(by, character, [f"Added {summary_of(weapon)}"])


def edit_weapon(*, by: Member, weapon: Weapon, edits: Edits) -> None:
    with editing(by, weapon.character) as character:
        current = character.weapons.filter(pk=weapon.pk).first()
        if current is None:
            raise Refusal(f"{weapon.name} has just been deleted.")
        before = summary_of(current)
        if changes := edits.against(read_weapon(current)):
            write_weapon(by, current, changes)
            current.save()
            report_change(by, character, [f"{before} → {summary_of(current)}"])


def delete_weapon(*, by: Member, weapon: Weapon) -> None:
    with editing(by, weapon.character) as character:
        weapon.delete()
        report_change(by, character, [f"Removed {weapon.name}"])


def write_weapon(by: Member, weapon: Weapon, values: dict[str, Any]) -> None:
    catalog = catalog_of(by.campaign)
    for field, value in values.items():
        if field == "save_id":
            weapon.save_subject = catalog.skills.get(value) or catalog.attributes.get(value)
        else:
            setattr(weapon, field, value)
    if "skill_id" in values:
        weapon.lost_skill = ""


def summary_of(weapon: Weapon) -> str:
    """Describe a weapon for the GM's list of changes, such as "Axe (1d8+2 melee, Fencing)"."""
    details = [f"{weapon.formula} {weapon.kind}".strip()]
    if weapon.effect == Weapon.Effect.HEAL:
        details.append("heals")
    elif weapon.effect == Weapon.Effect.SAVE:
        details.append(f"{weapon.save_subject or 'no'} save {weapon.save_target} for {weapon.save_share}")
    else:
        details.append(weapon.skill.name if weapon.skill else "no skill" * bool(weapon.lost_skill))
        details.append(f"{weapon.to_hit:+} to hit" * bool(weapon.to_hit))
    return f"{weapon.name} ({', '.join(filter(None, details))})"
