"""A round's initiative, its actions and its one marker."""

import pytest

from campaigns.models import Character, new_id
from rolls.models import Entry, Round
from tests.fights.brawl import marked, order
from tests.moves import (
    board,
    call,
    fresh,
    log,
    modifiers,
    newest,
    next_round,
    play,
    refused,
    result,
    roll,
    start_fight,
    tap,
    this_round,
)
from tests.pages import soup, words

PENALTY = "2 actions this round"


def line(person):
    return words(soup(person.get("table")).select_one(".fight summary"))


def test_each_action_has_its_place_and_the_rounds_initiative_is_one_card(brawl, dice):
    dice(5, 3, 9, 9)
    start_fight(brawl, {brawl.goblin: 1})
    assert "How many actions? 1 2 −2 3 −4" in board(brawl.ana)
    play(brawl.ana, "declare", brawl.mira, actions=2, declared="run, stab")
    play(brawl.ben, "declare", brawl.tam)
    assert order(brawl.ben) == [
        "*9 Mira unhurt stab",
        "*9 Tam unhurt",
        "5 Goblin unhurt",
        "3 Mira unhurt run",
    ]
    [card] = soup(brawl.ben.get("log")).select(".entry")
    assert words(card.select_one(".entry-text")) == "Mira (9 and 3) · Tam (9) · Goblin (5)"
    assert len(soup(brawl.ben.get("entry", newest(kind="round"))).select(".kind-initiative")) == 3
    refused(brawl.ana, "declare", brawl.mira)


def test_the_card_follows_a_fix(brawl, dice):
    brawl.begin(dice)
    play(brawl.gm, "correct", newest(kind="initiative"), flat=10)
    play(brawl.gm, "void", newest(kind="initiative", character=brawl.mira))
    assert newest(kind="round").text == "Tam (12) · Goblin (5)"


def test_the_card_gives_each_negative_a_minus_sign_and_leaves_names_alone(brawl, dice):
    Character.objects.filter(pk=brawl.mira.pk).update(name="Mira (-ish)")
    dice(5, 3, 9)
    start_fight(brawl, {brawl.goblin: 1})
    play(brawl.ana, "declare", brawl.mira, actions=2)
    play(brawl.gm, "correct", newest(kind="initiative"), flat=-10)
    assert newest(kind="round").text == "Goblin (5) · Mira (-ish) (−1 and −7)"


def test_a_players_line_says_who_acts_and_who_is_next(brawl, dice):
    dice(5, 9, 1, 2)
    start_fight(brawl, {brawl.goblin: 1})
    play(brawl.ana, "declare", brawl.mira, actions=2)
    assert line(brawl.ben) == "Round 1 Roll initiative Waiting for Tam"
    assert "Your turn" not in line(brawl.ana)
    play(brawl.ben, "declare", brawl.tam)
    assert line(brawl.ana).startswith("Your turn")
    assert line(brawl.ben) == "Round 1 You act on 2 Now Mira · next Goblin"


def test_an_action_without_a_roll_is_marked_done_and_the_stab_fills_its_own(brawl, dice):
    brawl.begin(dice, mira=(3, 7), tam=1, goblins=(1,))
    key = new_id()
    for _ in range(2):
        brawl.finish(brawl.mira, 7, key=key)
    assert "no longer waiting" in refused(brawl.gm, "finish_action", brawl.mira, round=this_round(), at=7)
    brawl.attack(brawl.mira, brawl.goblin)
    assert order(brawl.ben)[:2] == ["7 Mira unhurt ✓", "3 Mira unhurt ✓ Sabre"]
    assert "no action left" in refused(brawl.ana, "attack", brawl.mira, foe=brawl.goblin.pk)


def test_the_gm_skips_and_moves_the_marker_both_ways(brawl, dice):
    brawl.begin(dice)
    assert tap(brawl.ana, "finish_action", brawl.mira, round=this_round(), at=9, skip="on").status_code == 403
    play(brawl.gm, "move_marker", round=this_round(), at=2)
    assert order(brawl.ana) == ["9 Mira unhurt skipped", "5 Goblin unhurt skipped", "*2 Tam unhurt"]
    play(brawl.gm, "move_marker", round=this_round(), at=9)
    brawl.finish(brawl.mira, 9, brawl.gm, skip="on")
    assert marked(brawl.ana) == ["Goblin"]
    old = this_round()
    next_round(brawl)
    assert "round is over" in refused(brawl.gm, "move_marker", round=old, at=2)


def test_an_open_npc_attacks_in_the_open_and_moves_everyones_marker(brawl, dice):
    brawl.begin(dice, mira=(1,))
    assert roll(brawl, brawl.gm, brawl.goblin, "Sword").audience == "everyone"
    assert marked(brawl.gm) == marked(brawl.ana) == ["Tam"]


def test_a_secret_action_moves_the_marker_only_once_it_is_marked_done(brawl, dice):
    brawl.begin(dice, mira=(1,))
    brawl.attack(brawl.goblin, brawl.mira, audience="gm")
    assert marked(brawl.gm) == marked(brawl.ana) == ["Goblin"]
    assert "no action left" in refused(brawl.gm, "attack", brawl.goblin, foe=brawl.mira.pk)
    brawl.finish(brawl.goblin, 5)
    assert marked(brawl.gm) == marked(brawl.ana) == ["Tam"]


def test_the_penalty_is_on_actions_alone_and_a_called_check_is_a_reaction(brawl, dice):
    brawl.begin(dice, mira=(9, 8))
    dice(*[4] * 10)
    assert PENALTY not in modifiers(roll(brawl, brawl.ana, brawl.mira, "Agility", save="dodge"))
    assert PENALTY not in modifiers(roll(brawl, brawl.ana, brawl.mira, "Spot", not_an_action="on"))
    assert PENALTY not in modifiers(play(brawl.ana, "answer", call(brawl, "Spot"), brawl.mira))
    assert "Uses an action" not in board(brawl.ana)
    climb = call(brawl, "Climb", brawl.mira, uses_action="on")
    assert "Uses an action" in board(brawl.ana)
    assert modifiers(play(brawl.ana, "answer", climb, brawl.mira))[PENALTY] == -2
    assert modifiers(play(brawl.ana, "answer", call(brawl, "Sword", brawl.mira), brawl.mira))[PENALTY] == -2
    assert marked(brawl.ana) == ["Goblin"]


def test_no_attack_escapes_the_round(brawl, dice):
    start_fight(brawl)
    sword, asked = brawl.skills["Sword"], call(brawl, "Sword", brawl.mira)
    assert "initiative first" in refused(brawl.ana, "roll", brawl.mira, sword, not_an_action="on")
    play(brawl.ana, "declare", brawl.mira, actions=2)
    dice(1, 1)
    bodge = roll(brawl, brawl.ana, brawl.mira, "Sword")
    assert "cancelled" in order(brawl.ben)[1]
    assert "bodge cancelled" in refused(brawl.ana, "answer", asked, brawl.mira)
    play(brawl.gm, "void", bodge)
    assert PENALTY in modifiers(play(brawl.ana, "answer", asked, brawl.mira))


def test_whoever_goes_down_during_their_own_step_still_takes_that_action(brawl, dice):
    brawl.begin(dice, mira=(7, 7), goblins=(7, 6))
    dice(7, 7, 7, 7, 6, 6)
    hits = [brawl.attack(brawl.mira, brawl.named(name)) for name in ("Goblin 1", "Goblin 2")]
    brawl.damage(hits[0])
    assert marked(brawl.ben) == ["Goblin 1"]
    brawl.finish(brawl.named("Goblin 1"), 7)
    assert marked(brawl.ben) == ["Goblin 2"]
    brawl.damage(hits[1])
    assert marked(brawl.ben) == ["Tam"]
    next_round(brawl)
    assert order(brawl.ben)[-2:] == ["– Goblin 1 down", "– Goblin 2 down"]


def test_someone_who_is_healed_in_time_gets_their_action_back(brawl, dice):
    brawl.begin(dice, tam=7)
    play(brawl.gm, "mark_down", brawl.tam)
    brawl.finish(brawl.mira, 9)
    assert marked(brawl.ana) == ["Goblin"]
    play(brawl.ben, "change_health", brawl.tam, amount=2, heal="on")
    assert marked(brawl.ana) == ["Tam"]


def test_last_rounds_number_of_actions_is_the_default(brawl, dice):
    brawl.begin(dice, mira=(9, 8))
    play(brawl.gm, "declare", brawl.goblin, actions=3, again="on")
    next_round(brawl)
    assert soup(brawl.ana.get("table")).select_one(".initiative .btn-primary")["aria-label"].startswith("2 ")
    play(brawl.gm, "declare_rest")
    names = sorted(row.split()[1] for row in order(brawl.ana))
    assert names == ["Goblin"] * 3 + ["Mira"] * 2 + ["Tam"]


def test_surprise_hinders_initiative_and_a_double_tap_ends_one_round(brawl, dice):
    dice(9, 2)
    start_fight(brawl, {brawl.goblin: 1}, foe_conditions="surprised")
    assert result(newest(kind="initiative")).totals == (2,)
    play(brawl.gm, "condition", brawl.goblin, "slowed")
    first = this_round()
    for _ in range(2):
        play(brawl.gm, "next_round", round=first)
    assert (fresh(brawl.goblin).conditions, Round.objects.count()) == (["slowed"], 2)


@pytest.mark.parametrize("ruleset", ["brawl", "d20_brawl"])
def test_next_round_can_be_taken_back_until_someone_acts(request, dice, ruleset):
    brawl = request.getfixturevalue(ruleset)
    brawl.begin(dice)
    brawl.mira.conditions = ["dodges"] * (ruleset == "brawl")
    brawl.mira.save()
    play(brawl.gm, "move_marker", round=this_round(), at=5)
    before, conditions = order(brawl.ana), brawl.mira.conditions
    next_round(brawl)
    second = this_round()
    for _ in range(2):
        play(brawl.gm, "take_back_round", round=second)
    assert (order(brawl.ana), fresh(brawl.mira).conditions) == (before, conditions)
    next_round(brawl)
    assert "Round 2" in line(brawl.ana)
    brawl.attack(brawl.goblin, brawl.tam)
    if ruleset == "d20_brawl":
        brawl.finish(brawl.mira, 12)
    assert "Too late" in refused(brawl.gm, "take_back_round", round=this_round())


def test_d20_initiative_adds_dexterity_and_lasts_the_fight(d20_brawl, dice):
    brawl = d20_brawl
    brawl.begin(dice, mira=(9,), tam=20)
    first = order(brawl.ana)
    assert first == ["*21 Tam unhurt", "12 Mira unhurt", "5 Goblin unhurt"]
    brawl.finish(brawl.tam, 21)
    next_round(brawl)
    assert (order(brawl.ana), Entry.objects.filter(kind="initiative").count()) == (first, 3)
    assert log(brawl.ana).count("Tam (21)") == 1


def test_revealing_a_secret_action_that_was_marked_done_uses_no_second_one(brawl, dice):
    brawl.begin(dice, mira=(9, 1))
    dice(2, 2)
    secret = brawl.attack(brawl.mira, brawl.goblin, audience="private")
    brawl.finish(brawl.mira, 9)
    play(brawl.gm, "reveal", secret)
    assert order(brawl.ben)[::3] == ["9 Mira unhurt ✓ Sabre", "1 Mira unhurt"]


def test_whoever_is_felled_by_an_attack_ahead_of_its_turn_loses_the_action_beside_it(brawl, dice):
    brawl.begin(dice, mira=(3,), tam=9, goblins=(3,))
    dice(7, 7, 6)
    brawl.damage(brawl.attack(brawl.mira, brawl.goblin))
    brawl.finish(brawl.tam, 9)
    assert marked(brawl.ben) == []
