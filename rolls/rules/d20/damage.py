"""Damage in d20."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from ..dice import Dice, keep, kept_faces, roll_with_extra
from ..inputs import Damage
from ..modifiers import read_modifier
from ..ruleset import DamageRules, Rule
from ..values import ExtraDice, Modifier, Result, if_any, notation, sum_of, sum_of_extra, written_sum
from .options import House, Options

_EFFECTS = {"none": "", "always": "twice the dice", "attacks": "twice the dice", "degrees": "double damage"}


class D20Damage(DamageRules):
    rule = Rule("damage", "Damage is the weapon's dice plus its bonus.")

    def roll(self, damage: Damage, source: Dice) -> Result:
        count, kept, extra_dice = damage.count, damage.keep or damage.count, _extra_dice(damage)
        faces, extra = roll_with_extra(source, [damage.sides] * count * _sets(damage), extra_dice)
        # A weapon that drops dice drops them from each set.
        dice = keep(damage.sides, faces[:count], kept) + keep(damage.sides, faces[count:], kept) + extra
        modifiers = _added(damage)
        total = sum(kept_faces(dice)) + sum_of_extra(extra) + sum_of(modifiers)
        modifiers += if_any("Never below 0", max(-total, 0))
        total = max(total, 0)
        if _doubles_total(damage):
            modifiers.append(Modifier("Doubled", total, "a critical hit"))
            total *= 2
        return Result(dice, tuple(modifiers), total, extra_dice=extra_dice)

    def formula(self, damage: Damage) -> str:
        count, sides, keep = damage.count, damage.sides, damage.keep
        if keep and keep < count:
            own_dice = [notation(count, sides, keep, 0)] * _sets(damage)
        else:
            own_dice = [notation(count * _sets(damage), sides, None, 0)] if count else []
        plain = written_sum(own_dice, _extra_dice(damage), sum_of(_added(damage)))
        return f"({plain})×2" if _doubles_total(damage) else plain

    def critical_effect(self, house: Mapping[str, Any]) -> str:
        return _EFFECTS[House(**house).criticals]

    def before_margin(self, damage: Damage, result: Result) -> Result:
        if not _doubles_total(damage):
            return result
        # `roll` puts the doubling last.
        others, doubling = result.modifiers[:-1], result.modifiers[-1:]
        return replace(result, modifiers=others, total=result.total - sum_of(doubling))


def _added(damage: Damage) -> list[Modifier]:
    flat = read_modifier(Options(**damage.options).flat)
    return [*if_any("Bonus", damage.bonus), *damage.all_extras(), *flat.extras("Modifier")]


def _extra_dice(damage: Damage) -> tuple[ExtraDice, ...]:
    terms = damage.all_extra_dice(read_modifier(Options(**damage.options).flat), "Modifier")
    return tuple(replace(term, count=term.count * _sets(damage)) for term in terms)


def _sets(damage: Damage) -> int:
    """Return how many times each term's dice are rolled."""
    return 2 if damage.critical and not _doubles_total(damage) else 1


def _doubles_total(damage: Damage) -> bool:
    return damage.critical and House(**damage.house).criticals == "degrees"
