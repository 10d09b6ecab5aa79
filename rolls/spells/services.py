"""Using a weapon or spell that forces a save, or that heals."""

from collections.abc import Sequence
from typing import Any

from campaigns.models import Character, Weapon
from rolls.applying.relisting import relisting
from rolls.applying.services import follow, offer_to_the_gm
from rolls.calls.answers import roll_for_the_rest
from rolls.calls.kinds.save import WAITING, Saves
from rolls.calls.services import require_room
from rolls.calls.settling import redraw_call
from rolls.calls.state import parts_for, unattended
from rolls.conditions.turns import follow_marker
from rolls.fights.attacks import roll_weapon
from rolls.log.clock import now_after
from rolls.log.listing import put_recipient
from rolls.log.live import topics
from rolls.log.recipients import Recipient
from rolls.models import Audience, Call, Entry, Part
from rolls.play.actions import round_for_cast
from rolls.play.taps import Tap, once, redraw_after_roll
from rolls.play.visit import Visit
from rolls.rules.inputs import Damage
from rolls.rules.values import IllegalMove
from rolls.wording import figure


@once
def force_saves(
    tap: Tap, *, weapon: Weapon, damage: Damage, victims: Sequence[Character], audience: str
) -> str:
    """Roll the damage once and have each victim save. Return a notice if the GM has yet to apply it.

    NPCs and those who are away save at once, and the other players are asked. A prompt would give a secret
    spell away, so against one of those everyone saves at once, in secret.
    """
    visit = tap.visit
    call = _new_call(visit, weapon, audience)
    require_room(visit, len(victims), 1)
    # A spell on nobody has a call too, so that it looks the same as a spell on unseen victims.
    call.pending = bool(victims)
    call.save(force_insert=True)
    spell = _cast(tap, weapon, damage, audience, text=_save_in_words(visit, call), call=call)
    if victims:
        _ask(visit, call, spell, victims)
    _move_on(visit, spell)
    return _leave_to_the_gm(visit, spell, victims) if weapon.formula else ""


@once
def heal(tap: Tap, *, weapon: Weapon, healing: Damage, friend: Character, audience: str) -> str:
    """Roll the healing and give it to the friend. Return a notice if the GM has yet to apply it."""
    spell = _cast(tap, weapon, healing, audience)
    with relisting(spell):
        follow(tap.visit, spell, friend, sort="healing")
    _move_on(tap.visit, spell)
    return _leave_to_the_gm(tap.visit, spell, [friend])


def _new_call(visit: Visit, weapon: Weapon, audience: str) -> Call:
    """Make the unsaved call for the saves against a weapon."""
    if visit.subject(weapon.save_id) is None:
        raise IllegalMove(f"The skill for the save against {weapon.name} is gone. Pick another on the sheet.")
    is_secret = audience != Audience.EVERYONE
    return Call(
        campaign=visit.campaign,
        created=now_after(visit.campaign.calls),
        mode=Call.Mode.SAVE,
        skill_id=weapon.save_skill_id,
        attribute_id=weapon.save_attribute_id,
        reason=f"{weapon.character.name}’s {weapon.name}",
        target=weapon.save_target,
        hidden_target=weapon.character.is_npc,
        options=dict(visit.ruleset.save_options),
        save_share=weapon.save_share if weapon.formula else "",
        secret=is_secret,
        audience=Audience.GM if is_secret else Audience.EVERYONE,
    )


def _ask(visit: Visit, call: Call, spell: Entry, victims: Sequence[Character]) -> None:
    """List the victims on the spell's card, roll the saves that need no player, and ask for the others."""
    for each in victims:
        put_recipient(spell, Recipient(each.pk, each.name, note=WAITING, unseen=not visit.is_seen(each)))
    spell.save(update_fields=["listing"])
    parts = Part.objects.bulk_create(parts_for(call, {Part.Role.ACTOR: list(victims)}))
    saves = Saves(call, parts, [spell])
    # The saves are not the caster's rolls, and the caster may not know all that goes into them.
    roll_for_the_rest(Tap(unattended(visit.campaign), None), saves, npcs_only=not call.secret)
    redraw_call(saves, topics.call(call.pk))


def _save_in_words(visit: Visit, call: Call) -> str:
    """Describe the save for the spell's card, such as "Victims roll Dodge vs 13"."""
    versus = "" if call.hidden_target or call.target is None else f" vs {figure(call.target)}"
    return f"Victims roll {visit.subject(call.skill_id or call.attribute_id)}{versus}"


def _cast(tap: Tap, weapon: Weapon, damage: Damage, audience: str, **fields: Any) -> Entry:
    """Roll and log the spell, as the caster's action if it is one."""
    visit, caster = tap.visit, weapon.character
    if caster.retired:
        raise IllegalMove(f"{caster.name} is retired.")
    in_round = round_for_cast(visit, caster, forces_save=weapon.effect == Weapon.Effect.SAVE)
    # Someone who has just gone down may still have an action at the marker.
    if caster.is_down and in_round is None:
        raise IllegalMove(f"{caster.name} is down.")
    spell = roll_weapon(tap, weapon, damage, audience, what=weapon.name, round=in_round, **fields)
    redraw_after_roll(spell)
    visit.forget_round()
    return spell


def _move_on(visit: Visit, spell: Entry) -> None:
    if spell.round_id:
        follow_marker(visit)


def _leave_to_the_gm(visit: Visit, spell: Entry, characters: Sequence[Character]) -> str:
    """Offer a secret spell to the GM to apply, and return the notice that tells its caster so."""
    if spell.audience == Audience.EVERYONE or not any(map(visit.is_seen, characters)):
        return ""
    offer_to_the_gm(visit, spell)
    if visit.member.is_gm:
        return "A secret roll changes no health that the players see until you apply it."
    return "A secret roll changes no health until the GM applies it."
