"""The d20 ruleset: d20 + adjustment + modifiers against a target number."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from ..checks import Aptitude, Check, Handicap, Plan
from ..inputs import Attack
from ..modifiers import read_modifier
from ..ruleset import Difficulty, Rule, Ruleset
from ..values import IllegalMove, Modifier, if_any, sum_of
from . import advantage, conditions, criticals
from .conditions import CONDITIONS, WHEN_DOWN
from .damage import D20Damage
from .initiative import D20Initiative
from .options import PRINTED_ONLY, House, Options


class D20(Ruleset):
    name = "d20"
    difficulties = tuple(Difficulty(target) for target in (5, 10, 15, 20, 25, 30))
    options_type = Options
    house_type = House
    conditions = CONDITIONS
    condition_when_down = WHEN_DOWN
    naturals = criticals.NATURALS
    switches = advantage.SWITCHES
    initiative = D20Initiative()
    damage = D20Damage()
    complementary_skills = True
    best_leads = True

    def total(self, aptitude: Aptitude, house: Mapping[str, Any]) -> int:
        return sum_of(_adjustment(aptitude, House(**house).unskilled))

    def rank(self, level: int) -> str:
        return "skilled" if level else "unskilled"

    def can_help(self, aptitude: Aptitude) -> bool:
        return aptitude.trained

    def anyone_helps(self, house: Mapping[str, Any]) -> bool:
        return House(**house).is_simple

    def switched_off(self, house: Mapping[str, Any]) -> dict[str, str]:
        return super().switched_off(house) | (PRINTED_ONLY if House(**house).is_simple else {})

    def describe(self, options: Mapping[str, Any], *, with_target: bool) -> list[str]:
        chosen = Options(**options)
        circumstances = chosen.perception() if chosen.opposes_perception or with_target else []
        place = "" if chosen.opposes_perception else " to the target"
        words = [each.label for each in advantage.switched_on(chosen)]
        words += [f"{each}{place}" for each in circumstances]
        words += read_modifier(chosen.flat).described("Modifier")
        words += [f"{each.label} is ignored" for key, each in CONDITIONS.items() if key in chosen.ignored]
        if chosen.forbid_unskilled:
            words.append("No unskilled attempts")
        elif chosen.unskilled_penalty is not None:
            words.append(str(Modifier("Unskilled", -chosen.unskilled_penalty)))
        return words

    def ready_conditions(self, house: Mapping[str, Any]) -> list[dict[str, Any]]:
        # Advantage marks a fifth-edition table, where a blessing and its opposite are everyday spells.
        terms = {"rounds": 10, "applies_to": ["attacks", "saves"]}
        dice = {"Blessed": "+1d4", "Cursed": "-1d4"} if House(**house).advantage else {}
        return [{"words": words, "modifier": modifier, **terms} for words, modifier in dice.items()]

    def against(self, options: dict[str, Any], attack: Attack) -> dict[str, Any]:
        return conditions.against(options, attack)

    def has_criticals(self, house: Mapping[str, Any]) -> bool:
        return House(**house).criticals != "none"

    def margin_rule(self, house: Mapping[str, Any]) -> Rule | None:
        return criticals.DEGREES_RULE if House(**house).criticals == "degrees" else None

    def minds_attacks(self, house: Mapping[str, Any]) -> bool:
        return House(**house).criticals == "attacks"

    def plan(self, check: Check) -> Plan:
        aptitude, options, house = check.aptitude, Options(**check.options), House(**check.house)
        if not aptitude.trained and (aptitude.needs_training or options.forbid_unskilled):
            raise IllegalMove(f"{aptitude.name} can't be tried unskilled.")
        perception = [] if house.is_simple else options.perception()
        on_roll, on_target = (perception, []) if options.opposes_perception else ([], perception)
        if check.target is None:
            on_roll += [Modifier(each.label, note="changes only a target") for each in on_target]
        penalty = house.unskilled if options.unskilled_penalty is None else options.unskilled_penalty
        if house.is_simple and house.advantage and check.helpers:
            options = replace(options, advantage=1)
        throw, reasons = advantage.throw(options, house, conditions.edges(check))
        failings = conditions.failed_by(check)
        flat, extra_dice = check.flat_modifiers("Modifier")
        modifiers = (
            *_adjustment(aptitude, penalty),
            *reasons,
            *failings,
            *conditions.switched_off(check),
            *_support(check, house),
            *on_roll,
            *flat,
        )
        target = None if check.target is None else check.target + sum_of(on_target)
        untrained = None if aptitude.trained else _unskilled(penalty)
        grade = conditions.always_fails if failings else criticals.grader(house, attack=aptitude.attack)
        return Plan(
            throw,
            grade,
            modifiers,
            target,
            tuple(on_target),
            untrained=untrained,
            extra_dice=extra_dice,
            failed_by=tuple(each.label for each in failings),
        )


def _unskilled(penalty: int) -> Handicap | None:
    if not penalty:
        return None
    return Handicap(f"includes −{penalty}", f"Includes −{penalty} for being unskilled.")


def _adjustment(aptitude: Aptitude, penalty: int) -> list[Modifier]:
    if aptitude.bare:
        return [aptitude.primary]
    if aptitude.trained:
        level = Modifier(f"{aptitude.name} level", aptitude.level)
        return [level, aptitude.primary, *if_any("To match the printed total", aptitude.offset)]
    return [aptitude.primary, *if_any("Unskilled", -penalty)]


def _support(check: Check, house: House) -> list[Modifier]:
    """List what helpers and the character's other skills add."""
    if not house.is_simple:
        return [*_fifth("Synergy", check.helpers), *_fifth("Complementary", check.complementary)]
    if not check.helpers:
        return []
    label = f"Help from {', '.join(each.label for each in check.helpers)}"
    return [Modifier(label, note="gives advantage") if house.advantage else Modifier(label, 1)]


def _fifth(label: str, adjustments: Sequence[Modifier]) -> list[Modifier]:
    if not adjustments:
        return []
    parts = ", ".join(f"{each.label} {each.value:+}" for each in adjustments)
    return [Modifier(label, sum(max(each.value, 0) for each in adjustments) // 5, f"a fifth of {parts}")]
