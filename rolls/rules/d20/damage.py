"""Damage in d20."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from ..dice import Dice, keep, kept_faces
from ..inputs import Damage
from ..ruleset import DamageRules, Rule
from ..values import Modifier, Result, if_any, notation, sum_of
from .options import House, Options

_EFFECTS = {"none": "", "always": "twice the dice", "attacks": "twice the dice", "degrees": "double damage"}


class D20Damage(DamageRules):
    rule = Rule("damage", "Damage is the weapon's dice plus its bonus.")

    def roll(self, damage: Damage, source: Dice) -> Result:
        doubles_total = _doubles_total(damage)
        doubles_dice = damage.critical and not doubles_total
        count, kept = damage.count, damage.keep or damage.count
        faces = source.roll([damage.sides] * count * (2 if doubles_dice else 1))
        # A weapon that drops dice drops them from each set.
        dice = keep(damage.sides, faces[:count], kept) + keep(damage.sides, faces[count:], kept)
        modifiers = [*if_any("Bonus", damage.bonus), *if_any("Modifier", Options(**damage.options).flat)]
        total = sum(kept_faces(dice)) + sum_of(modifiers)
        modifiers += if_any("Never below 0", max(-total, 0))
        total = max(total, 0)
        if doubles_total:
            return Result(dice, (*modifiers, Modifier("Doubled", total, "a critical hit")), 2 * total)
        return Result(dice, tuple(modifiers), total)

    def formula(self, damage: Damage) -> str:
        count, sides, keep = damage.count, damage.sides, damage.keep
        bonus = damage.bonus + Options(**damage.options).flat
        plain = notation(count, sides, keep, bonus)
        if _doubles_total(damage):
            return f"({plain})×2"
        if not damage.critical:
            return plain
        if keep and keep < count:
            return f"{notation(count, sides, keep, 0)}+{plain}"
        return notation(2 * count, sides, None, bonus)

    def critical_effect(self, house: Mapping[str, Any]) -> str:
        return _EFFECTS[House(**house).criticals]

    def before_margin(self, damage: Damage, result: Result) -> Result:
        if not _doubles_total(damage):
            return result
        # `roll` puts the doubling last.
        others, doubling = result.modifiers[:-1], result.modifiers[-1:]
        return replace(result, modifiers=others, total=result.total - sum_of(doubling))


def _doubles_total(damage: Damage) -> bool:
    return damage.critical and House(**damage.house).criticals == "degrees"
