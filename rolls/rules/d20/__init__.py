"""The d20 ruleset: d20 + adjustment + modifiers against a target number."""

from collections.abc import Mapping, Sequence
from typing import Any

from ..checks import Aptitude, Check, Handicap, Plan, Throw
from ..ruleset import Difficulty, Ruleset
from ..values import IllegalMove, Modifier, Outcome, if_any, reached, sum_of
from .fights import D20Damage, D20Initiative
from .options import House, Options


class D20(Ruleset):
    name = "d20"
    difficulties = tuple(Difficulty(target) for target in (5, 10, 15, 20, 25, 30))
    options_type = Options
    house_type = House
    initiative = D20Initiative()
    damage = D20Damage()
    complementary_skills = True
    best_leads = True

    def total(self, aptitude: Aptitude, house: Mapping[str, Any]) -> int:
        return sum_of(_adjustment(aptitude, Options()))

    def rank(self, level: int) -> str:
        return "skilled" if level else "unskilled"

    def can_help(self, aptitude: Aptitude) -> bool:
        return aptitude.trained

    def describe(self, options: Mapping[str, Any], *, with_target: bool) -> list[str]:
        chosen = Options(**options)
        circumstances = chosen.perception() if chosen.opposes_perception or with_target else []
        place = "" if chosen.opposes_perception else " to the target"
        words = [f"{each}{place}" for each in circumstances]
        words += map(str, if_any("Modifier", chosen.flat))
        if chosen.forbid_unskilled:
            words.append("No unskilled attempts")
        elif chosen.unskilled_penalty != Options.unskilled_penalty:
            words.append(str(Modifier("Unskilled", -chosen.unskilled_penalty)))
        return words

    def plan(self, check: Check) -> Plan:
        options, aptitude = Options(**check.options), check.aptitude
        if not aptitude.trained and (aptitude.needs_training or options.forbid_unskilled):
            raise IllegalMove(f"{aptitude.name} can't be tried unskilled.")
        perception = options.perception()
        on_roll, on_target = (perception, []) if options.opposes_perception else ([], perception)
        if check.target is None:
            on_roll += [Modifier(each.label, note="changes only a target") for each in on_target]
        modifiers = (
            *_adjustment(aptitude, options),
            *_fifth("Synergy", check.helpers),
            *_fifth("Complementary", check.complementary),
            *on_roll,
            *if_any("Modifier", options.flat),
            *check.extras,
        )
        target = None if check.target is None else check.target + sum_of(on_target)
        untrained = None if aptitude.trained else _unskilled(options.unskilled_penalty)
        return Plan(Throw(1, 20, 1), _grade, modifiers, target, tuple(on_target), untrained=untrained)


def _unskilled(penalty: int) -> Handicap | None:
    if not penalty:
        return None
    return Handicap(f"includes −{penalty}", f"Includes −{penalty} for being unskilled.")


def _adjustment(aptitude: Aptitude, options: Options) -> list[Modifier]:
    if aptitude.bare:
        return [aptitude.primary]
    if aptitude.trained:
        return [Modifier(f"{aptitude.name} level", aptitude.level), aptitude.primary]
    return [aptitude.primary, Modifier("Unskilled", -options.unskilled_penalty)]


def _fifth(label: str, adjustments: Sequence[Modifier]) -> list[Modifier]:
    if not adjustments:
        return []
    parts = ", ".join(f"{each.label} {each.value:+}" for each in adjustments)
    return [Modifier(label, sum(max(each.value, 0) for each in adjustments) // 5, f"a fifth of {parts}")]


def _grade(kept: tuple[int, ...], hero: int | None, needed: int | None) -> Outcome | None:
    return reached(kept[0], needed)
