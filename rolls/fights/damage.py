"""What a weapon's damage is rolled with, and how that is written before it is rolled."""

from dataclasses import replace
from typing import Any

from campaigns.models import Weapon
from rolls.log.record import Record
from rolls.log.visibility import may_hide_critical
from rolls.models import Entry
from rolls.play.visit import Visit
from rolls.rules.inputs import Damage
from rolls.rules.ruleset import provided
from rolls.rules.values import CRITICALS


def damage_of(
    weapon: Weapon,
    critical: bool,
    options: dict[str, Any],
    conditions: tuple[str, ...],
    house: dict[str, Any],
) -> Damage:
    dice = (weapon.count, weapon.sides, weapon.keep)
    return Damage(*dice, weapon.bonus, weapon.kind, critical, options, conditions, house)


def damage_of_hit(visit: Visit, hit: Entry, weapon: Weapon, options: dict[str, Any] | None = None) -> Damage:
    """Describe the damage roll of a hit. Without `options`, the hit's own carry over."""
    attack = Record.load(hit.record).check
    assert attack
    if options is None:
        options = provided(visit.ruleset.damage).carried_over(attack.options)
    return damage_of(weapon, hit.outcome in CRITICALS, options, attack.conditions, attack.house)


def formula_of_hit(visit: Visit, hit: Entry, weapon: Weapon) -> str:
    """Write the formula that one tap would roll, without a critical that is hidden from the viewer."""
    damage = damage_of_hit(visit, hit, weapon)
    if not visit.member.is_gm and may_hide_critical(hit, visit.ruleset, damage.house):
        damage = replace(damage, critical=False)
    return provided(visit.ruleset.damage).formula(damage)
