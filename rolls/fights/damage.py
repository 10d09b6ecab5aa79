"""What a weapon's damage is rolled with, and how that is written before it is rolled."""

from dataclasses import replace
from typing import Any

from campaigns.models import Weapon
from campaigns.support.formulas import attribute_called
from campaigns.support.pasted import published
from rolls.log.record import Record
from rolls.log.visibility import may_hide_critical
from rolls.models import Entry
from rolls.play.conditions import held, keys_in_force
from rolls.play.visit import Visit
from rolls.rules.conditions import modifiers_on
from rolls.rules.inputs import Damage
from rolls.rules.notation.damage import DamageDice, read_damage
from rolls.rules.ruleset import provided
from rolls.rules.values import CRITICALS, ExtraDice, Modifier


def damage_of(
    visit: Visit, weapon: Weapon, *, critical: bool = False, options: dict[str, Any] | None = None
) -> Damage:
    """Describe a weapon's roll, with its owner's attributes and conditions as they stand.

    A weapon without a formula gives flat damage of 0. Conditions don't change healing.
    """
    owner, formula = weapon.character, read_damage(weapon.formula)
    own, *further = formula.dice or [DamageDice(0, 0)]
    attributes = list(visit.catalog.attributes.values())
    named = ((sign, attribute_called(name, attributes)) for sign, name in formula.names)
    damage = Damage(
        own.count,
        own.sides,
        own.keep,
        formula.bonus,
        weapon.kind,
        critical,
        options or {},
        house=visit.campaign.house_rules,
        extras=tuple(
            Modifier(each.name, sign * owner.scores.get(each.pk, 0)) for sign, each in named if each
        ),
        extra_dice=tuple(ExtraDice(published(weapon.name), each.count, each.sides) for each in further),
    )
    if weapon.effect == Weapon.Effect.HEAL or not weapon.formula:
        return damage
    # A condition that an attack uses up applies only to that attack's damage.
    known = visit.ruleset.conditions
    conditions = tuple(key for key in keys_in_force(owner) if not known[key].ends_with_attack)
    modifiers = modifiers_on(held(owner), known, "damage")
    return replace(damage, conditions=conditions, condition_modifiers=modifiers)


def damage_of_hit(visit: Visit, hit: Entry, weapon: Weapon, options: dict[str, Any] | None = None) -> Damage:
    """Describe the damage roll of a hit. Without `options`, the hit's own carry over."""
    attack = Record.load(hit.record).check
    assert attack and hit.character
    if options is None:
        options = provided(visit.ruleset.damage).carried_over(attack.options)
    # This spares a query for the weapon's owner.
    weapon.character = hit.character
    damage = damage_of(visit, weapon, critical=hit.outcome in CRITICALS, options=options)
    return replace(damage, conditions=attack.conditions, house=attack.house)


def formula_of_hit(visit: Visit, hit: Entry, weapon: Weapon) -> str:
    """Write the formula that one tap would roll, without a critical that is hidden from the viewer."""
    damage = damage_of_hit(visit, hit, weapon)
    if not visit.member.is_gm and may_hide_critical(hit, visit.ruleset, damage.house):
        damage = replace(damage, critical=False)
    return provided(visit.ruleset.damage).formula(damage)
