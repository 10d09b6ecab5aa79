import pytest

from tests.campaigns.pages import filled
from tests.moves import board, call, fresh, log, newest, play, refused, result, tap


def sneak(group, *who, **data):
    return call(group, "Sneak", *who, mode="sneak", observer_skill=group.skills["Spot"].pk, **data)


@pytest.mark.parametrize(
    ("mira", "tam", "target", "outcome"),
    [
        ((7, 7), (2, 2), "", "Mira wins"),
        ((5, 5), (2, 2), "", "a draw"),
        ((7, 7), (2, 2), 17, "a draw"),
        ((2, 2), (1, 2), "", "Mira wins"),
        ((1, 1), (1, 2), "", "a draw"),
    ],
)
def test_the_highest_result_wins(group, dice, mira, tam, target, outcome):
    contest = call(group, "Spot", mode="contest", target=target)
    dice(*mira, *tam)
    play(group.ana, "answer", contest, group.mira)
    assert "Tam" in refused(group.gm, "reveal_call", contest)
    play(group.ben, "answer", contest, group.tam)
    assert "will reveal" in board(group.ana)
    assert play(group.gm, "reveal_call", contest).what == f"Spot: {outcome}"
    assert not fresh(contest).pending


def test_observers_roll_unseen_until_the_reveal(group, dice):
    second = group.add_character("Captain", [0, 0, 0, 0], {"Spot": 2}, is_npc=True)
    asked = sneak(group, observers=[group.guard.pk, second.pk])
    dice(6, 6, 6, 2, 2, 3, 4)
    play(group.ana, "answer", asked, group.mira)
    play(group.ben, "answer", asked, group.tam)
    before = board(group.ana), log(group.ana)
    play(group.gm, "roll_rest", asked, npcs="on")
    assert (board(group.ana), log(group.ana)) == before
    assert "Guard" not in "".join(before)
    for person, status in ((group.ana, 403), (group.outsider, 404)):
        assert tap(person, "reveal_call", asked).status_code == status
    outcome = play(group.gm, "reveal_call", asked)
    assert outcome.text.splitlines() == ["Mira goes unnoticed.", "Tam is noticed by Captain and Guard."]
    assert "Guard Spot" not in log(group.ana)


def test_everyone_notices_a_bodge(group, dice):
    asked = sneak(group, group.mira, observers=group.guard.pk)
    dice(1, 1, 1, 1)
    play(group.ana, "answer", asked, group.mira)
    assert play(group.gm, "reveal_call", asked).text == "Mira is noticed by Guard."


def test_an_npc_whom_nobody_notices_stays_unnamed(group, dice):
    asked = sneak(group, group.guard, observers=group.mira.pk)
    assert "Roll Spot" in board(group.ana)
    assert "Sneak" not in board(group.ana)
    dice(1, 2, 8)
    play(group.ana, "answer", asked, group.mira)
    play(group.gm, "reveal_call", asked)
    assert "Guard" not in log(group.ana)


def test_d20_perception_goes_on_the_sneakers_roll_once(d20_group, dice):
    group = d20_group
    asked = sneak(group, group.mira, observers=group.guard.pk, light="night")
    dice(5, 10)
    assert result(play(group.ana, "answer", asked, group.mira)).total == 5 + 3 + 4
    assert play(group.gm, "reveal_call", asked).text == "Mira is noticed by Guard."
    assert result(newest(kind="check")).total == 12


def test_a_fix_works_the_outcome_out_again(group, dice):
    contest = call(group, "Spot", mode="contest")
    dice(7, 7, 2, 2)
    winning = play(group.ana, "answer", contest, group.mira)
    play(group.ben, "answer", contest, group.tam)
    first = play(group.gm, "reveal_call", contest)
    assert "contest is over" in refused(group.ana, "late_hero", winning)
    assert play(group.gm, "correct", winning, flat=-9).what == "Spot: Tam wins"
    assert fresh(first).voided


def test_nobody_is_on_both_sides(group):
    data = {"subject": group.skills["Sneak"].pk, "observer_skill": group.skills["Spot"].pk}
    assert tap(group.gm, "new_call", "sneak", observers=group.mira.pk, **data).status_code == 422


def test_the_sneak_form_starts_from_the_usual_skills(group):
    form = filled(group.gm.get("new_call", "sneak"))
    assert (form["subject"], form["observer_skill"]) == ([group.skills["Sneak"].pk], group.skills["Spot"].pk)


def test_a_sneak_that_ended_with_its_last_observer_has_no_outcome_to_reveal(group):
    asked = sneak(group, observers=group.guard.pk)
    play(group.ana, "answer", asked, group.mira)
    last = play(group.ben, "answer", asked, group.tam)
    group.gm.post("retire_character", group.guard)
    assert play(group.gm, "reveal_call", asked) == last
