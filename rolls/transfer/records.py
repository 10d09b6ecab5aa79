"""Checks that a roll's record from a file can be drawn as a card, and can be corrected."""

import dataclasses
import re
from collections.abc import Collection
from functools import cache
from hashlib import sha256
from itertools import chain
from typing import Any

import msgspec

from rolls.log.record import Record
from rolls.rules import Ruleset, notation
from rolls.rules.checks import Check
from rolls.rules.conditions import MAX_ROUNDS, MAX_WORDS_LENGTH, HeldCondition, Stored
from rolls.rules.dice import DiceNeeded, StagedDice
from rolls.rules.modifiers import read_modifier, require_fit_for_check
from rolls.rules.ruleset import provided
from rolls.rules.values import ExtraDice

# Far above any real modifier or target, and far below what a database column holds.
MAX_NUMBER = 9999
# The largest bonus with which a corrected roll's success level still fits its column.
MAX_BONUS = 2**15 - MAX_NUMBER - 500
# In earlier releases an obstacle took unlimited tries, though only one entry at a time.
MAX_TRIES = 10**9
# A critical hit doubles a weapon's dice and the extra dice.
MAX_DICE = 4 * notation.MAX_DICE
_INPUTS = ("check", "strength", "damage", "initiative", "free")
# This also matches the sums that only earlier releases could roll, such as -d20 or a 66-sided die.
_PLAIN_FORMULA = re.compile(rf"(?=.*d)[-+()0-9dkhl%]{{1,{notation.MAX_LENGTH}}}")
_COUNTS = re.compile(r"(?<![\w%])([0-9]+)d")
_CHANCE = re.compile(r"([01]|(?P<wins>\d{1,20})/(?P<ways>[1-9]\d{0,19}))?", re.ASCII)


def require(holds: object, problem: str) -> None:
    if not holds:
        raise ValueError(problem)


@cache
def _names(shape: type) -> frozenset[str]:
    return frozenset(field.name for field in dataclasses.fields(shape))


def check_settings(values: dict[str, Any], shape: type, what: str, *, for_damage: bool = False) -> None:
    """Check options or house rules against the ruleset's dataclass for them."""
    require(values.keys() <= _names(shape), f"{what} has a key that this ruleset lacks")
    msgspec.convert(values, shape)
    flat = read_modifier(values.get("flat", 0))
    check_numbers([*values.values(), flat.number], what)
    if not for_damage:
        require_fit_for_check(flat.extra_dice(""))


def check_numbers(numbers: Collection[Any], what: str, limit: int = MAX_NUMBER) -> None:
    for number in numbers:
        if isinstance(number, int) and abs(number) > limit:
            raise ValueError(f"{what} has a number beyond {limit}")


def check_conditions(conditions: Collection[str], ruleset: Ruleset) -> None:
    require(set(conditions) <= ruleset.conditions.keys(), "it has a condition that this ruleset lacks")


def check_held_conditions(stored: Collection[Stored], ruleset: Ruleset) -> None:
    """Check the conditions that a character has, or had."""
    for each in stored:
        if isinstance(each, dict):
            require(each.keys() <= _names(HeldCondition), "a condition has a field that conditions lack")
            msgspec.convert(each, HeldCondition)
        condition = HeldCondition.load(each)
        require(bool(condition.key) != bool(condition.words), "a condition has either a key or words")
        check_conditions([condition.key] if condition.key else [], ruleset)
        require(len(condition.words) <= MAX_WORDS_LENGTH, "a condition’s words are too long")
        require(0 <= condition.rounds <= MAX_ROUNDS, f"a condition lasts at most {MAX_ROUNDS} rounds")
        require(condition.last_round >= 0, "a condition ends before the first round")
        check_numbers([read_modifier(condition.modifier).number], "a condition")
        condition.require_fit()


class Records:
    """Checks the rolls of one file."""

    def __init__(self, ruleset: Ruleset) -> None:
        self.ruleset = ruleset
        # Hashes of the checks that have passed. Planning a check is slow, and many checks are identical.
        self._planned: set[bytes] = set()

    def check(self, record: Record, kind: str) -> None:
        ruleset = self.ruleset
        if [name for name in _INPUTS if getattr(record, name) is not None] != [kind]:
            raise ValueError(f"its record must hold the input “{kind}” and no other")
        _check_result(record)
        check_conditions(record.used_conditions, ruleset)
        roll = getattr(record, kind)
        if record.free:
            _check_free(record, record.free)
        elif record.check:
            if (digest := sha256(msgspec.json.encode(record.check)).digest()) not in self._planned:
                _check_check(record.check, ruleset)
                self._planned.add(digest)
            require(0 <= record.earlier_tries < record.check.tries, "it takes no try of its own")
        else:
            require(getattr(ruleset, kind), f"this ruleset has no {kind} rolls")
            check_settings(roll.options, ruleset.options_type, "options", for_damage=kind == "damage")
            check_settings(getattr(roll, "house", {}), ruleset.house_type, "house")
            check_conditions(getattr(roll, "conditions", ()), ruleset)
            _check_other_roll(record, ruleset)


def _check_result(record: Record) -> None:
    result = record.result
    require(max(len(result.dice), len(record.pool)) <= MAX_DICE, f"it has over {MAX_DICE} dice")
    for die in result.dice:
        require(1 <= die.face <= die.sides <= notation.MAX_SIDES, "a die has no such face")
    for face in chain(record.pool, *record.extra_pool.values()):
        require(1 <= face <= notation.MAX_SIDES, "a die has no such face")
    _check_extra_dice(result.extra_dice)
    extra = sum(abs(term.count) for term in result.extra_dice)
    require(extra <= len(result.dice), "it has fewer dice than its extra dice")
    most = notation.MAX_RESULT if record.free else MAX_DICE * notation.MAX_SIDES
    require(abs(result.total) <= most, "its total is beyond any roll")
    require((result.target is None) == (result.level is None), "a target and a level go together")
    require(result.target is None or result.outcome, "it has a target but no outcome")
    check_numbers([result.target], "its result")
    check_numbers(result.totals, "its result", most if record.free else MAX_NUMBER)
    chance = _CHANCE.fullmatch(record.chance)
    require(chance and int(chance["wins"] or 0) <= int(chance["ways"] or 1), "its chance is not a fraction")


def _check_extra_dice(terms: Collection[ExtraDice]) -> None:
    can_roll = all(term.count and 2 <= term.sides <= notation.MAX_SIDES for term in terms)
    require(can_roll, "its extra dice can't be rolled")


def _check_free(record: Record, free: notation.FreeRoll) -> None:
    if not free.workings:
        require(_PLAIN_FORMULA.fullmatch(free.formula), "its formula is not a roll")
        count = sum(map(int, _COUNTS.findall(free.formula)))
        require(count <= notation.MAX_DICE, f"one roll has at most {notation.MAX_DICE} dice")
        return
    try:
        again = notation.roll(notation.read(free.formula, is_stored=True), StagedDice(record.pool))
    except DiceNeeded:
        raise ValueError("it has fewer dice than its formula rolls") from None
    require((again.free, again.result) == (free, record.result), "its formula and dice give another result")


def _check_check(check: Check, ruleset: Ruleset) -> None:
    check_settings(check.options, ruleset.options_type, "options")
    check_settings(check.house, ruleset.house_type, "house")
    check_conditions(check.conditions, ruleset)
    _check_extra_dice(check.flat_modifiers("")[1])
    plan = ruleset.plan(check)
    check_numbers([plan.target, check.actions, check.threshold], "its check")
    check_numbers([plan.bonus], "its check", MAX_BONUS)
    check_numbers([check.tries], "its check", MAX_TRIES)


def _check_other_roll(record: Record, ruleset: Ruleset) -> None:
    if strength := record.strength:
        require(strength.strengths, "nobody adds their strength")
        check_numbers([strength.target], "its roll")
        check_numbers([provided(ruleset.strength).plan(strength).bonus], "its roll", MAX_BONUS)
    if damage := record.damage:
        dice = 1 <= damage.count <= notation.MAX_DICE and 2 <= damage.sides <= notation.MAX_SIDES
        require((dice or damage.count == 0) and (damage.keep or 1) >= 1, "its damage dice can't be rolled")
        _check_extra_dice(damage.all_extra_dice(read_modifier(damage.options.get("flat", 0)), ""))
        check_numbers([damage.bonus, *(each.value for each in damage.all_extras())], "its damage")
    if initiative := record.initiative:
        actions = initiative.actions
        require(1 <= actions == len(record.result.totals) <= MAX_DICE, "each action needs one initiative")
