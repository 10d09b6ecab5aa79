"""Foes who come late, and a fight whose end is taken back, in both rulesets."""

import pytest

from tests.fights.brawl import health, marked, order
from tests.moves import end_fight, fresh, next_round, play, refused, start_fight, text, this_round
from tests.sessions.story import told


@pytest.fixture(params=["brawl", "d20_brawl"])
def either(request):
    return request.getfixturevalue(request.param)


@pytest.mark.parametrize("unseen", [False, True])
def test_a_late_foe_whose_number_has_passed_first_acts_in_the_next_round(either, dice, unseen):
    either.begin(dice, mira=(6,), goblins=(1,))
    dice(10)
    start_fight(either, {either.guard: 1}, **{"unseen": "on"} if unseen else {})
    play(either.gm, "set_unseen", either.guard)
    assert (order(either.ana)[0].split()[1], marked(either.ana)) == ("Guard", ["Mira"])
    rolls_again = either.campaign.ruleset == "2d8"
    dice(*(1, 10, 1, 1) * rolls_again)
    next_round(either)
    if rolls_again:
        play(either.gm, "declare_rest")
    assert marked(either.ana) == ["Guard"]


def test_a_late_foe_whose_number_is_still_to_come_acts_in_this_round(either, dice):
    either.begin(dice, tam=1, goblins=(1,))
    dice(6)
    start_fight(either, {either.guard: 1})
    either.finish(either.mira, int(order(either.ana)[0].split()[0].strip("*")))
    assert marked(either.ana) == ["Guard"]


def test_a_late_foe_is_told_why_it_has_no_action_and_can_roll_again(brawl, dice):
    brawl.begin(dice)
    dice(10, 1)
    start_fight(brawl, {brawl.goblin: 1})
    late = brawl.named("Goblin 1")
    assert "joined late" in refused(brawl.gm, "attack", late, foe=brawl.tam.pk)
    play(brawl.gm, "declare", late, again="on")
    assert order(brawl.ana)[-1] == "1 Goblin 1 unhurt"


def test_a_foe_who_joins_while_initiative_is_rolled_is_not_late(either, dice):
    dice(1, 10, 1, 1)
    start_fight(either, {either.goblin: 1})
    start_fight(either, {either.guard: 1})
    play(either.gm, "declare_rest")
    assert marked(either.ana) == ["Guard"]


def test_a_reopened_fight_has_its_copies_their_health_and_its_order(either, dice):
    either.begin(dice, goblins=(10, 4))
    play(either.gm, "change_health", either.named("Goblin 2"), amount=4)
    either.attack(either.named("Goblin 1"), either.tam)
    before, last = order(either.ana), this_round()
    assert "Reopen" not in text(either.gm.get("start_fight"))
    end_fight(either)
    assert "Reopen the last fight" in text(either.gm.get("start_fight"))
    for _ in range(2):
        play(either.gm, "reopen_fight", round=last)
    assert (order(either.ana), health(either.named("Goblin 2"))) == (before, 2)
    assert not either.campaign.entries.filter(kind="round", round=None, voided=False).exists()


def test_a_reopened_fight_is_one_fight_in_the_recap(brawl, dice):
    brawl.begin(dice)
    first = this_round()
    end_fight(brawl)
    play(brawl.gm, "reopen_fight", round=first)
    session = next_round(brawl).session
    end_fight(brawl)
    [fight] = [each for each in told(brawl.ana, session) if each.startswith("Fight")]
    assert fight.endswith("The fight ends after 2 rounds.")


def test_reopening_brings_back_the_conditions_that_ended(brawl, dice):
    brawl.begin(dice)
    brawl.mira.conditions = ["dodges"]
    brawl.mira.save()
    last = this_round()
    end_fight(brawl)
    assert fresh(brawl.mira).conditions == []
    play(brawl.gm, "reopen_fight", round=last)
    assert fresh(brawl.mira).conditions == ["dodges"]


def test_whoever_fell_or_was_healed_after_the_end_is_so_in_the_reopened_order(either, dice):
    either.begin(dice)
    play(either.gm, "change_health", either.tam, amount=8)
    last = this_round()
    end_fight(either)
    play(either.gm, "change_health", either.tam, amount=8, heal="on")
    play(either.gm, "change_health", either.goblin, amount=6)
    play(either.gm, "reopen_fight", round=last)
    either.finish(either.mira, int(order(either.ana)[0].split()[0].strip("*")))
    assert marked(either.ana) == ["Tam"]


def test_a_fight_cannot_be_reopened_once_another_has_started(brawl, dice):
    brawl.begin(dice, goblins=(5, 4))
    first = this_round()
    end_fight(brawl)
    start_fight(brawl)
    assert "Too late" in refused(brawl.gm, "reopen_fight", round=first)
    end_fight(brawl)
    assert "Too late" in refused(brawl.gm, "reopen_fight", round=first)


def test_a_hit_keeps_its_damage_through_an_end_that_is_taken_back(brawl, dice):
    brawl.begin(dice)
    dice(7, 6)
    hit, last = brawl.attack(brawl.mira, brawl.goblin), this_round()
    end_fight(brawl)
    refused(brawl.ana, "damage", brawl.mira, brawl.sabre, hit)
    play(brawl.gm, "reopen_fight", round=last)
    dice(4)
    brawl.damage(hit)
    assert health(brawl.goblin) == 2


def test_a_hit_of_an_earlier_fight_does_not_come_back(brawl, dice):
    brawl.begin(dice)
    dice(7, 6)
    hit = brawl.attack(brawl.mira, brawl.goblin)
    end_fight(brawl)
    start_fight(brawl)
    last = this_round()
    end_fight(brawl)
    play(brawl.gm, "reopen_fight", round=last)
    refused(brawl.ana, "damage", brawl.mira, brawl.sabre, hit)


def test_someone_stunned_after_the_end_loses_their_turn_in_the_reopened_fight(d20_brawl, dice):
    d20_brawl.begin(dice)
    last = this_round()
    end_fight(d20_brawl)
    play(d20_brawl.gm, "condition", d20_brawl.mira, "stunned")
    play(d20_brawl.gm, "reopen_fight", round=last)
    assert marked(d20_brawl.ana) == ["Goblin"]
