from collections.abc import Mapping
from typing import Any

from ..dice import Dice, EndDice, keep, kept_faces, roll_with_extra
from ..inputs import Damage
from ..modifiers import read_modifier
from ..ruleset import DamageRules, Rule
from ..values import Modifier, Result, if_any, notation, sum_of, sum_of_extra, written_sum
from .conditions import damage_edge
from .edge import Edge, pips
from .options import Options

_FLAT = "Flat modifier"


class TwoD8Damage(DamageRules):
    rule = Rule("damage", "Damage is the kept dice plus the bonus.")

    def roll(self, damage: Damage, source: Dice) -> Result:
        options = Options(**damage.options)
        edge = damage_edge(damage.kind, damage.conditions, options)
        count, kept, skip = _shape(damage, edge.net)
        extra_dice = damage.all_extra_dice(read_modifier(options.flat), _FLAT)
        if damage.critical:
            count, skip, source = kept, 0, EndDice(highest=True)
        faces, extra = roll_with_extra(source, [damage.sides] * count, extra_dice)
        dice = keep(damage.sides, faces, kept, skip=skip) + extra
        modifiers = [
            *([Modifier("Fluke", note="every kept die counts its top face")] if damage.critical else []),
            *_added(damage, options, edge, kept),
        ]
        total = sum(kept_faces(dice)) + sum_of_extra(extra) + sum_of(modifiers)
        if edge.net < 0 and damage.count == 1:
            modifiers.append(Modifier("Halved", total // 2 - total, "one die at a disadvantage"))
            total //= 2
        modifiers += if_any("Never below 0", max(-total, 0))
        return Result(dice, tuple(modifiers), max(total, 0), extra_dice=extra_dice)

    def formula(self, damage: Damage) -> str:
        options = Options(**damage.options)
        edge = damage_edge(damage.kind, damage.conditions, options)
        count, kept, skip = _shape(damage, edge.net)
        bonus, is_halved = sum_of(_added(damage, options, edge, kept)), edge.net < 0 and damage.count == 1
        if damage.critical:
            return str(self.roll(damage, EndDice(highest=True)).total)
        how = "kh" if not skip else "kl" if kept == count - 1 else "dh1kh"
        extra_dice = damage.all_extra_dice(read_modifier(options.flat), _FLAT)
        plain = written_sum([notation(count, damage.sides, kept, 0, how)] if count else [], extra_dice, bonus)
        return f"({plain})/2" if is_halved else plain

    def critical_effect(self, house: Mapping[str, Any]) -> str:
        return "maximum damage"

    def carried_over(self, attack_options: dict[str, Any]) -> dict[str, Any]:
        carried = ("advantage", "disadvantage", "circumstances", "ignored")
        return {name: value for name, value in attack_options.items() if name in carried}


def _added(damage: Damage, options: Options, edge: Edge, kept: int) -> list[Modifier]:
    return [
        *if_any("Bonus", damage.bonus),
        *damage.all_extras(),
        *pips("Situational", options.situational, kept),
        *edge.modifiers(),
        *read_modifier(options.flat).extras(_FLAT),
    ]


def _shape(damage: Damage, net: int) -> tuple[int, int, int]:
    """How many dice are rolled, how many kept, and how many of the highest dropped."""
    kept = min(damage.keep or damage.count, damage.count)
    if net > 0 and damage.count:
        return max(damage.count, kept + 1), kept + 1, 0
    if net < 0 and damage.count > 1:
        return damage.count, min(kept, damage.count - 1), 1
    return damage.count, kept, 0
