from collections.abc import Mapping
from typing import Any

from ..dice import Dice, keep, kept_faces
from ..inputs import Damage
from ..ruleset import DamageRules, Rule
from ..values import Die, Modifier, Result, if_any, notation, sum_of
from .conditions import damage_edge
from .edge import Edge, pips
from .options import Options


class TwoD8Damage(DamageRules):
    rule = Rule("damage", "Damage is the kept dice plus the bonus.")

    def roll(self, damage: Damage, source: Dice) -> Result:
        options = Options(**damage.options)
        edge = damage_edge(damage.kind, damage.conditions, options)
        count, kept, skip = _shape(damage, edge.net)
        if damage.critical:
            dice = (Die(damage.sides, damage.sides),) * kept
        else:
            dice = keep(damage.sides, source.roll([damage.sides] * count), kept, skip=skip)
        modifiers = [
            *([Modifier("Fluke", note="every kept die counts its top face")] if damage.critical else []),
            *_added(damage, options, edge, kept),
        ]
        total = sum(kept_faces(dice)) + sum_of(modifiers)
        if edge.net < 0 and damage.count == 1:
            modifiers.append(Modifier("Halved", total // 2 - total, "one die at a disadvantage"))
            total //= 2
        modifiers += if_any("Never below 0", max(-total, 0))
        return Result(dice, tuple(modifiers), max(total, 0))

    def formula(self, damage: Damage) -> str:
        options = Options(**damage.options)
        edge = damage_edge(damage.kind, damage.conditions, options)
        count, kept, skip = _shape(damage, edge.net)
        bonus, is_halved = sum_of(_added(damage, options, edge, kept)), edge.net < 0 and damage.count == 1
        if damage.critical:
            return str(max((kept * damage.sides + bonus) // (2 if is_halved else 1), 0))
        how = "kh" if not skip else "kl" if kept == count - 1 else "dh1kh"
        plain = notation(count, damage.sides, kept, bonus, how)
        return f"({plain})/2" if is_halved else plain

    def critical_effect(self, house: Mapping[str, Any]) -> str:
        return "maximum damage"

    def carried_over(self, attack_options: dict[str, Any]) -> dict[str, Any]:
        carried = ("advantage", "disadvantage", "circumstances", "ignored")
        return {name: value for name, value in attack_options.items() if name in carried}


def _added(damage: Damage, options: Options, edge: Edge, kept: int) -> list[Modifier]:
    return [
        *if_any("Bonus", damage.bonus),
        *pips("Situational", options.situational, kept),
        *edge.modifiers(),
        *if_any("Flat modifier", options.flat),
    ]


def _shape(damage: Damage, net: int) -> tuple[int, int, int]:
    """How many dice are rolled, how many kept, and how many of the highest dropped."""
    kept = min(damage.keep or damage.count, damage.count)
    if net > 0:
        return max(damage.count, kept + 1), kept + 1, 0
    if net < 0 and damage.count > 1:
        return damage.count, min(kept, damage.count - 1), 1
    return damage.count, kept, 0
