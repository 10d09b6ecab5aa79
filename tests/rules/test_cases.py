"""Runs every line of every .jsonl file in this folder through the public rules functions."""

import json
from functools import partial
from pathlib import Path

import pytest

from rolls.rules import RULESETS, IllegalMove, notation
from rolls.rules.challenges import ChallengeRules, Move, Standing
from rolls.rules.contests import contest_winner, notices
from rolls.rules.dice import RealDice, StagedDice
from rolls.rules.forecast import forecast
from rolls.rules.inputs import CombinedStrength, Damage, Initiative
from rolls.rules.two_d8.ladder import THRESHOLDS
from rolls.rules.two_d8.teamwork import shares
from rolls.rules.values import sum_of
from tests.rules.health_cases import run_health
from tests.rules.inputs import INITIATIVE, STRENGTH, check_2d8, check_d20, extra_dice, given, numbers

FILES = sorted(Path(__file__).parent.glob("*.jsonl"))
LINES = [line for file in FILES for line in file.read_bytes().splitlines()]
CASES = [json.loads(line) for line in LINES if line.strip()]


def graded(result):
    outcome = result.outcome and result.outcome.shown_as
    return {"result": result.total, "outcome": outcome, "success_level": result.level}


def run_check(ruleset, check, dice):
    try:
        plan = RULESETS[ruleset].plan(check)
    except IllegalMove:
        return {"refused": True}
    result, chance = plan.roll(RealDice(dice)), plan.chance()
    return {
        **graded(result),
        "hero_spent": result.hero_spent,
        "chance": None if chance is None else str(chance),
    }


def run_2d8(dice, **inputs):
    return run_check("2d8", check_2d8(**inputs), dice)


def run_d20(dice, **inputs):
    return run_check("d20", check_d20(**inputs), dice)


def run_retry(dice, remembered=(), thresholds=THRESHOLDS, **inputs):
    try:
        ahead = forecast(RULESETS["2d8"], check_2d8(**inputs), thresholds, tuple(remembered))
    except IllegalMove:
        return {"refused": True}
    return {"chance": str(ahead.chance())}


def run_damage(
    ruleset, dice, count, sides, keep=None, bonus=0, critical=False, house=None, extra=None, **options
):
    damage = Damage(
        count,
        sides,
        keep,
        bonus,
        critical=critical,
        options=options,
        house=given(house),
        extra_dice=extra_dice(extra),
    )
    source = StagedDice(dice)
    try:
        result = RULESETS[ruleset].damage.roll(damage, source)
    except IllegalMove:
        return {"refused": True}
    assert source.used == len(dice)
    return {"result": result.total}


def run_initiative(dice, actions=1, **options):
    return {"results": list(INITIATIVE.roll(Initiative(actions, options), RealDice(dice)).totals)}


def run_strength(dice, strengths, target=None):
    group = CombinedStrength(numbers(strengths), target)
    return {**graded(STRENGTH.plan(group).roll(RealDice(dice))), "strength": sum_of(shares(group))}


def opposed(adjustment, face, **options):
    check = check_d20(level=1, characteristic=adjustment - 1, **options)
    return RULESETS["d20"].plan(check).roll(RealDice([face]))


def run_contest(dice, adjustments, target=None):
    results = [opposed(*each) for each in zip(adjustments, dice, strict=True)]
    return {"winner": contest_winner(results, target)}


def run_observers(dice, actor, observers=(), perception=None):
    sneak = opposed(actor, dice[0], perception=perception, opposes_perception=True)
    watching = [opposed(*each) for each in zip(observers, dice[1:], strict=True)]
    return {"target": sneak.total, "noticed": [notices(observer, sneak) for observer in watching]}


def play_moves(rules, moves):
    standing, refused = Standing(), []
    for index, move in enumerate(moves):
        if rules.refusal(standing, move):
            refused.append(index)
        else:
            standing = rules.after(standing, move)
    return {"progress": standing.progress, "failures": standing.failures, "state": standing.state}, refused


def run_challenge(dice, attempts=(), **settings):
    ending, refused = play_moves(ChallengeRules(**settings), [Move("try", None, *each) for each in attempts])
    return ending | {"refused_attempts": refused}


def run_turns(dice, party, moves=(), **settings):
    def read(act, *rest):
        return Move(act, progress=rest[0], failures=rest[1]) if act == "award" else Move(act, *rest)

    ending, refused = play_moves(
        ChallengeRules(**settings, party=frozenset(party)), [read(*each) for each in moves]
    )
    return ending | {"refused_moves": refused}


def run_free(dice, formula):
    source = StagedDice(dice)
    try:
        read = notation.read(formula)
        result = notation.roll(read, source).result
    except IllegalMove:
        return {"refused": True}
    assert source.used == len(dice)
    return {"results": list(result.totals or [result.total]), "label": read.label}


RUNNERS = {
    "check_2d8": run_2d8,
    "extra_2d8": run_2d8,
    "check_d20": run_d20,
    "house_d20": run_d20,
    "extra_d20": run_d20,
    "retry_2d8": run_retry,
    "damage": partial(run_damage, "2d8"),
    "extra_damage_2d8": partial(run_damage, "2d8"),
    "damage_d20": partial(run_damage, "d20"),
    "extra_damage_d20": partial(run_damage, "d20"),
    "initiative": run_initiative,
    "strength": run_strength,
    "contest_d20": run_contest,
    "observers_d20": run_observers,
    "challenge": run_challenge,
    "turns": run_turns,
    "free": run_free,
    "health": run_health,
}


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_case(case):
    actual = {"refused": False} | RUNNERS[case["kind"]](case.get("dice") or [], **given(case.get("input")))
    assert {key: actual.get(key, "missing") for key in case["expect"]} == case["expect"]
