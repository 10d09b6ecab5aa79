"""Conditions, which stay on a character, and circumstances, which belong to one roll."""

from collections.abc import Collection
from typing import Any

from ..checks import Aptitude
from ..inputs import Attack
from ..modifiers import SWITCHED_OFF
from ..ruleset import Condition
from .edge import Edge
from .options import Options

_FULL = "Disadvantage on skills, saves, initiative and damage"

CONDITIONS = {
    "aiming": Condition(
        "Aiming", "Advantage to hit, and on melee and spell damage", ends_with_attack=True, is_chosen=True
    ),
    "dodges": Condition(
        "Dodging",
        "Attackers have disadvantage to hit, and on melee damage",
        ends_with_round=True,
        affects_attackers=True,
        is_chosen=True,
    ),
    "upper_hand": Condition(
        "Upper hand", "Advantage on skills, saves, initiative and damage", ends_with_round=True, is_noun=True
    ),
    "grappled": Condition(
        "Grappled", "Disadvantage on dodge saves and every skill except Brawling", affects_attackers=True
    ),
    "grappling": Condition("Grappling", "Advantage on body attacks"),
    "stunned": Condition("Stunned", _FULL),
    "waking": Condition("Waking", _FULL, ends_with_round=True),
    "surprised": Condition("Surprised", _FULL, ends_with_round=True),
    "slowed": Condition("Slowed", "One disadvantage, but none on top of long range"),
    "exhausted": Condition("Exhausted", "Keeps one d8 on checks"),
}

CIRCUMSTANCES = {
    "aiming": "Aiming",
    "dodging": "Target is dodging",
    "flanking": "Flanking",
    "grappling": "Body attack while grappling",
    "thrust": "Thrust at a grappled target",
    "long_range": "Long range",
    "darkness": "Darkness",
    "concealed": "Concealed target",
}

_LABELS = CIRCUMSTANCES | {key: condition.label for key, condition in CONDITIONS.items()}
_WHOLE_ROUND = {"stunned": -1, "waking": -1, "surprised": -1, "upper_hand": 1}
_ON_CHECKS = {
    **dict.fromkeys(["aiming", "grappling", "thrust"], 1),
    **dict.fromkeys(["dodging", "grappled", "long_range", "darkness", "concealed", "slowed"], -1),
    **_WHOLE_ROUND,
}


def in_force(conditions: Collection[str], options: Options) -> set[str]:
    return set(conditions).difference(options.ignored).union(options.circumstances)


def against(options: dict[str, Any], attack: Attack) -> dict[str, Any]:
    """Turn the target's conditions into the attack's circumstances."""
    chosen = Options(**options)
    theirs = set(attack.target_conditions).difference(chosen.ignored)
    held_by_another = "grappled" in theirs and "grappling" not in attack.conditions
    applies = {"dodging": "dodges" in theirs, "thrust": attack.thrusts and held_by_another}
    added = [key for key, holds in applies.items() if holds and key not in chosen.circumstances]
    return options | {"circumstances": [*chosen.circumstances, *added]} if added else options


def check_edge(aptitude: Aptitude, conditions: Collection[str], options: Options) -> Edge:
    edge = _start(conditions, options)
    active = in_force(conditions, options)
    for key, levels in _ON_CHECKS.items():
        if key not in active:
            continue
        if key not in options.circumstances and (why := _exemption(key, aptitude, options)):
            edge.skip(_LABELS[key], why)
        else:
            edge.add(_LABELS[key], levels)
    return edge


def round_edge(conditions: Collection[str], options: Options) -> Edge:
    """Return the edge on initiative. Only effects that last the whole round count for it."""
    edge = _start(conditions, options)
    active = in_force(conditions, options)
    for key, levels in _WHOLE_ROUND.items():
        if key in active:
            edge.add(_LABELS[key], levels)
    return edge


def damage_edge(kind: str, conditions: Collection[str], options: Options) -> Edge:
    edge = round_edge(conditions, options)
    active = in_force(conditions, options)
    for key, levels, kinds in (("aiming", 1, ("melee", "spell")), ("dodging", -1, ("melee",))):
        if key in active and kind in kinds:
            edge.add(_LABELS[key], levels)
        elif key in active:
            edge.skip(_LABELS[key], f"no effect on {kind} damage")
    return edge


def _start(conditions: Collection[str], options: Options) -> Edge:
    edge = Edge.typed(options.advantage, options.disadvantage)
    for key, condition in CONDITIONS.items():
        if key in conditions and key in options.ignored:
            edge.skip(condition.label, SWITCHED_OFF)
    return edge


def _exemption(condition: str, aptitude: Aptitude, options: Options) -> str:
    """Return the reason why a condition doesn't affect this check, if it doesn't."""
    match condition:
        case "aiming" if not aptitude.attack:
            return "only helps attacks"
        case "grappling" if not aptitude.brawling:
            return "only helps body attacks"
        case "grappled" if aptitude.brawling:
            return "no effect on brawling"
        case "grappled" if aptitude.bare and options.save != "dodge":
            return "only hinders skills and dodge saves"
        case "slowed" if "long_range" in options.circumstances:
            return "adds nothing at long range"
    return ""
