from fractions import Fraction
from itertools import product
from math import prod

import pytest

from rolls.models import Entry
from rolls.rules.groups import group_chance
from tests.moves import board, call, fresh, log, play, refused, tap, text

PASS, FAIL = (7, 7), (2, 2)


def verdicts():
    standing = Entry.objects.filter(kind="contest", voided=False)
    return [f"{each.what} {each.text} ({each.audience})".replace("\n", " ") for each in standing]


@pytest.fixture
def watch(group):
    """Mira, Tam and the guard have Spot +2, +8 and +2."""
    return call(group, "Spot", group.mira, group.tam, group.guard, mode="group", target=14)


@pytest.fixture
def answer(group, dice):
    def roll_for(asked, character, faces):
        dice(*faces)
        play(group.gm, "answer", asked, character)
        return Entry.objects.filter(kind="check").latest("number")

    return roll_for


def test_the_verdict_comes_with_the_last_roll_and_needs_half(group, watch, answer):
    answer(watch, group.mira, PASS)
    answer(watch, group.tam, FAIL)
    assert verdicts() == []
    answer(watch, group.guard, FAIL)
    assert "Spot: the group fails 1 of 3 made it." in log(group.ben)


def test_it_follows_a_late_hero_point_a_correction_and_a_void(group, watch, answer, dice):
    answer(watch, group.guard, FAIL)
    his, hers = answer(watch, group.tam, PASS), answer(watch, group.mira, FAIL)
    dice(10)
    play(group.ana, "late_hero", hers)
    assert verdicts() == ["Spot: the group succeeds 2 of 3 made it. (everyone)"]
    play(group.gm, "correct", his, target=13)
    assert Entry.objects.filter(kind="contest").count() == 2
    play(group.gm, "correct", his, target=30)
    assert verdicts() == ["Spot: the group fails 1 of 3 made it. (everyone)"]
    play(group.gm, "void", his)
    assert (verdicts(), "Roll Spot" in board(group.ben)) == ([], True)
    answer(watch, group.tam, PASS)
    assert verdicts() == ["Spot: the group succeeds 2 of 3 made it. (everyone)"]


def test_someone_excused_is_not_counted_until_asked_after_all(group, watch, answer):
    answer(watch, group.mira, PASS)
    answer(watch, group.guard, FAIL)
    assert "already rolled" in refused(group.gm, "excuse", watch, group.mira)
    for _ in range(2):
        play(group.gm, "excuse", watch, group.tam)
    assert verdicts() == ["Spot: the group succeeds 1 of 2 made it. Excused: Tam. (everyone)"]
    assert "has excused Tam" in refused(group.ben, "answer", watch, group.tam)
    assert "Tam is excused. Ask after all" in board(group.gm)
    play(group.gm, "excuse", watch, group.tam, undo="on")
    assert (verdicts(), fresh(watch).pending) == ([], True)


def test_an_excused_npc_stays_unnamed_and_is_asked_by_a_repeat(group, watch):
    play(group.gm, "excuse", watch, group.guard)
    play(group.gm, "roll_rest", watch)
    assert "of 2 made it" in log(group.ana) and "Guard" not in log(group.ana)
    play(group.gm, "repeat_call", watch)
    assert "for Guard" in board(group.gm)


def test_nobody_left_or_a_cancel_gives_no_verdict(group, watch, answer):
    alone = call(group, "Spot", group.mira, mode="group", target=9)
    play(group.gm, "excuse", alone, group.mira)
    answer(watch, group.mira, PASS)
    play(group.gm, "excuse", watch, group.tam)
    play(group.gm, "cancel_call", watch)
    assert "over" in refused(group.gm, "excuse", watch, group.tam, undo="on")
    assert (verdicts(), fresh(alone).pending) == ([], False)


def test_retiring_the_last_one_awaited_brings_the_verdict(group, watch, answer):
    answer(watch, group.mira, PASS)
    answer(watch, group.tam, FAIL)
    group.gm.post("retire_character", group.guard)
    assert verdicts() == ["Spot: the group succeeds 1 of 2 made it. (everyone)"]


def test_a_secret_verdict_is_shown_once_all_its_rolls_are(group):
    secret = call(group, "Spot", mode="group", target=9, audience="secret")
    assert "the group" in log(group.gm)
    play(group.gm, "reveal", Entry.objects.filter(call=secret, kind="check").first())
    assert "the group" not in log(group.ana)
    play(group.gm, "reveal", Entry.objects.get(call=secret, kind="check", audience="gm"))
    assert log(group.ana).count("the group") == 1


def test_hiding_a_roll_takes_its_verdict_along(group, watch):
    play(group.gm, "roll_rest", watch)
    slip = Entry.objects.get(character=group.tam)
    play(group.gm, "hide", slip, audience="gm")
    assert "the group" not in log(group.ana)
    play(group.gm, "reveal", slip)
    assert log(group.ana).count("the group") == len(verdicts()) == 1


def test_it_needs_a_target_and_only_it_can_excuse(group):
    assert "Pick a difficulty" in text(tap(group.gm, "new_call", "group", subject=group.skills["Spot"].pk))
    assert "this kind of call" in refused(group.gm, "excuse", call(group, "Spot"), group.mira)


@pytest.mark.parametrize("count", [1, 2, 3, 4, 5])
def test_the_groups_chance_agrees_with_trying_every_case(count):
    chances = [Fraction(each, 7) for each in (3, 0, 5, 7, 1)][:count]
    wins = (case for case in product([0, 1], repeat=count) if sum(case) >= count / 2)
    by_cases = sum(prod(p if won else 1 - p for p, won in zip(chances, case, strict=True)) for case in wins)
    assert group_chance(chances) == by_cases
