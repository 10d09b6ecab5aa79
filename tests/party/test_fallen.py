"""Nothing waits for a party member who is down, dead or retired, and one who is back is asked again."""

import pytest

from rolls.calls.loading import call_state
from rolls.challenges.state import challenge_state
from rolls.models import Entry
from tests.moves import board, call, challenge, fresh, newest, play, refused, tap, text
from tests.open_pages import BoardPage

pytestmark = pytest.mark.django_db


def take_out(group, character, how):
    if how == "retired":
        tap(group.gm, "retire_character", character)
    else:
        play(group.gm, "mark_down", character, **({"dead": "on"} if how == "dead" else {}))


def bring_back(group, character, how):
    if how == "retired":
        tap(group.gm, "restore_character", character)
    else:
        play(group.gm, "mark_down", character, up="on")


def verdicts():
    return [each.text for each in Entry.objects.filter(kind="contest", voided=False)]


each_way = pytest.mark.parametrize("how", ["down", "dead", "retired"])


@each_way
@pytest.mark.parametrize("mode", ["check", "group"])
def test_a_call_that_waits_only_for_them_ends_for_good(group, mode, how):
    made = call(group, "Spot", mode=mode, target=11)
    play(group.ana, "answer", made, group.mira)
    take_out(group, group.tam, how)
    assert (fresh(made).pending, len(verdicts())) == (False, int(mode == "group"))
    bring_back(group, group.tam, how)
    assert "Roll Spot" not in board(group.ben)


@pytest.mark.parametrize("mode", ["check", "group"])
def test_the_gm_can_ask_after_all_one_who_fell_by_a_slip(group, mode):
    made = call(group, "Spot", mode=mode, target=11)
    play(group.ana, "answer", made, group.mira)
    take_out(group, group.tam, "down")
    assert "Mark them up first" in refused(group.gm, "excuse", made, group.tam, undo="on")
    play(group.gm, "take_back_health", newest(outcome="down"))
    assert "Ask after all" in board(group.gm)
    play(group.gm, "excuse", made, group.tam, undo="on")
    assert "Roll Spot" in board(group.ben) and not verdicts()
    play(group.ben, "answer", made, group.tam)
    assert (fresh(made).pending, len(verdicts())) == (False, int(mode == "group"))


@each_way
def test_a_call_that_is_still_pending_waits_for_them_again(group, how):
    made = call(group, "Spot")
    take_out(group, group.tam, how)
    assert ("Roll Spot" in board(group.ben)) == (how == "down")
    bring_back(group, group.tam, how)
    play(group.ana, "answer", made, group.mira)
    assert fresh(made).pending and "Roll Spot" in board(group.ben)


def test_a_call_for_one_character_outlasts_their_fall_but_not_their_death(group):
    made = call(group, "Spot", group.tam)
    take_out(group, group.tam, "down")
    assert fresh(made).pending
    take_out(group, group.tam, "dead")
    assert not fresh(made).pending


@each_way
@pytest.mark.parametrize("mode", ["contest", "sneak"])
def test_an_outcome_is_revealed_without_them(group, mode, how):
    if mode == "contest":
        made = call(group, "Spot", group.mira, group.tam, group.guard, mode=mode)
    else:
        made = call(
            group, "Spot", mode=mode, observers=[group.guard.pk], observer_skill=group.skills["Spot"].pk
        )
    play(group.ana, "answer", made, group.mira)
    take_out(group, group.tam, how)
    play(group.gm, "reveal_call", made)
    assert "Tam" not in verdicts()[0]


def test_a_contest_that_lacks_a_side_says_so_until_the_death_is_taken_back(group):
    call(group, "Spot", group.tam, group.guard, mode="contest")
    take_out(group, group.tam, "dead")
    assert "go on without Tam" in board(group.gm) and "Roll Spot" not in board(group.ben)
    play(group.gm, "take_back_health", newest(outcome="dead"))
    assert "go on without" not in board(group.gm) and "Roll Spot" in board(group.ben)


@each_way
def test_their_strength_does_not_count(group, how):
    made = call(group, mode="strength", target=10)
    take_out(group, group.tam, how)
    assert "Roll for the group" not in board(group.ben)
    assert "Tam" not in play(group.ana, "roll_strength", made, group.mira).who


@each_way
def test_a_split_task_passes_to_another(group, how):
    made = call(group, "Spot", mode="split")
    first = made.parts.get(role="actor").character
    take_out(group, first, how)
    assert fresh(made).pending and made.parts.get(role="actor").character != first


def test_an_obstacle_stands_but_does_not_ask_the_dead(group):
    wall = call(group, "Spot", mode="obstacle", target=5)
    take_out(group, group.tam, "dead")
    assert fresh(wall).pending and "Roll Spot" in board(group.ana) and "Roll Spot" not in board(group.ben)


def test_the_fallen_are_no_help(group):
    made = call(group, "Spot", group.mira)
    take_out(group, group.tam, "down")
    assert "can't start helping" in refused(group.ben, "help", made, group.tam)


def test_a_helper_who_is_up_again_does_not_exceed_the_limit(group):
    wren, zed = (
        group.add_character(name, [0] * 4, {"Spot": 2}, player=group.ben.member) for name in ("Wren", "Zed")
    )
    made = call(group, "Spot", group.mira, helper_limit=1)
    play(group.ben, "help", made, wren)
    take_out(group, wren, "down")
    play(group.ben, "help", made, zed)
    bring_back(group, wren, "down")
    assert call_state(made.pk).helpers == [wren]


def test_a_challenges_turn_goes_on_without_them_on_every_open_page(group, committed):
    chase = challenge(group, "Spot", order="turns", goal=9)
    play(group.ana, "pass_turn", chase, group.mira)
    pages = {person: BoardPage(person) for person in (group.gm, group.ana, group.ben)}
    with committed():
        take_out(group, group.tam, "down")
    assert all(page.parts == BoardPage(person).parts for person, page in pages.items())
    assert "Pass" in board(group.ana) and "Pass" not in board(group.ben)
    assert "Tam is down" in refused(group.ben, "pass_turn", chase, group.tam)
    play(group.ana, "pass_turn", chase, group.mira)
    with committed():
        bring_back(group, group.tam, "down")
    assert "To act: Tam." in board(group.ben)
    assert challenge_state(chase.pk).standing.acted == {group.mira.pk}


def test_the_dead_show_no_conditions_and_have_no_column_until_the_death_is_taken_back(group):
    group.tam.conditions = [{"words": "Cursed"}]
    group.tam.save()
    take_out(group, group.tam, "dead")
    assert "Cursed" not in text(group.gm.get("table")) + text(group.ben.get("table"))
    assert "Tam" not in text(group.ana.get("party"))
    play(group.gm, "take_back_health", newest(outcome="dead"))
    assert "Cursed" in text(group.ben.get("table")) and "Tam" in text(group.ana.get("party"))
