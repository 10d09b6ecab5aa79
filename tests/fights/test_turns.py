"""d20's turns: one fighter at a time, whose turn only Done or an NPC's own attacks end."""

import pytest

from campaigns.models import Character, Skill
from campaigns.skills.upgrading import mark_preset_saves
from rolls.models import Entry, Kind, Round
from rolls.play.actions import round_for_cast
from rolls.play.visit import Visit
from tests.fights.brawl import marked, order
from tests.moves import fresh, newest, next_round, play, refused, roll, start_fight, text, this_round
from tests.pages import soup


@pytest.fixture
def fight(d20_brawl, dice):
    """The goblin on 15, Mira on 12 and Tam on 3."""
    d20_brawl.begin(dice, goblins=(15,))
    return d20_brawl


def names(person):
    return [row.bdi.text for row in soup(person.get("long_list", "order")).select(".order li")]


def change(character, **fields):
    Character.objects.filter(pk=character.pk).update(**fields)


def move(brawl, character, **beside):
    [(side, other)] = beside.items()
    play(brawl.gm, "move_fighter", character, round=this_round(), **{side: other.pk})


def test_a_tie_goes_to_dexterity_and_then_to_the_party(d20_brawl, dice):
    brawl = d20_brawl
    brawl.goblin.scores = brawl.tam.scores
    brawl.goblin.save()
    brawl.begin(dice, mira=(9,), tam=11, goblins=(11,))
    assert order(brawl.ben) == ["*12 Mira unhurt", "12 Tam unhurt", "12 Goblin unhurt"]
    assert newest(kind="round").text == "Mira (12) · Tam (12) · Goblin (12)"
    brawl.finish(brawl.mira, 12)
    assert marked(brawl.ben) == ["Tam"]


def test_a_foe_felled_on_a_tie_loses_its_turn(d20_brawl, dice):
    brawl = d20_brawl
    brawl.begin(dice, mira=(9,), goblins=(12,))
    dice(18, 6)
    brawl.damage(brawl.attack(brawl.mira, brawl.goblin))
    brawl.finish(brawl.mira, 12)
    assert marked(brawl.ben) == ["Tam"]


def test_a_players_turn_ends_only_at_done_and_nothing_is_refused(fight):
    fight.attack(fight.mira, fight.goblin)
    roll(fight, fight.ana, fight.mira, "Spot")
    fight.finish(fight.goblin, 15)
    for _ in range(3):
        fight.attack(fight.mira, fight.goblin)
    assert marked(fight.ben) == ["Mira"]
    fight.finish(fight.mira, 12)
    fight.attack(fight.mira, fight.goblin)
    assert marked(fight.ben) == ["Tam"]


def test_an_npcs_turn_ends_after_its_attacks_and_a_void_gives_one_back(fight):
    change(fight.goblin, attacks_a_turn=3)
    roll(fight, fight.gm, fight.goblin, "Spot")
    for number in (1, 2, 3):
        assert f"Attack {number} of 3" in text(fight.gm.get("table"))
        last = fight.attack(fight.goblin, fight.tam)
    assert marked(fight.ana) == ["Mira"]
    play(fight.gm, "void", last)
    assert marked(fight.ana) == ["Goblin"]
    fight.attack(fight.goblin, fight.tam)
    assert marked(fight.ana) == ["Mira"]


def test_raising_attacks_a_turn_lengthens_a_turn_but_reopens_none(fight):
    change(fight.goblin, attacks_a_turn=2)
    fight.attack(fight.goblin, fight.tam)
    change(fight.goblin, attacks_a_turn=3)
    fight.attack(fight.goblin, fight.tam)
    assert marked(fight.ana) == ["Goblin"]
    fight.attack(fight.goblin, fight.tam)
    change(fight.goblin, attacks_a_turn=4)
    assert marked(fight.ana) == ["Mira"]


def test_an_npcs_attack_out_of_turn_costs_nothing(d20_brawl, dice):
    brawl = d20_brawl
    brawl.begin(dice)
    brawl.attack(brawl.goblin, brawl.mira)
    brawl.finish(brawl.mira, 12)
    assert marked(brawl.ana) == ["Goblin"]


def test_a_pack_that_attacks_at_once_shares_its_leaders_turn(d20_brawl, dice):
    brawl = d20_brawl
    brawl.begin(dice, goblins=(15, 7))
    brawl.attack(brawl.named("Goblin 1"), brawl.tam, together="on")
    brawl.finish(brawl.mira, 12)
    assert marked(brawl.ana) == ["Tam"]


def test_a_secret_attack_moves_the_marker_only_at_done(fight):
    fight.attack(fight.goblin, fight.tam, audience="gm")
    fight.attack(fight.goblin, fight.tam, audience="gm")
    assert marked(fight.ana) == ["Goblin"]
    fight.finish(fight.goblin, 15)
    assert marked(fight.ana) == ["Mira"]


def test_only_an_npcs_forced_save_in_its_own_turn_counts(fight):
    def counts(character, forces_save):
        return round_for_cast(Visit(fresh(fight.gm.member)), character, forces_save=forces_save) is not None

    assert [counts(fight.goblin, True), counts(fight.goblin, False)] == [True, False]
    fight.finish(fight.goblin, 15)
    assert [counts(fight.goblin, True), counts(fight.mira, True)] == [False, False]


def test_the_marker_goes_back_to_one_fighter_whose_attacks_start_again(fight):
    fight.attack(fight.goblin, fight.tam)
    play(fight.gm, "move_marker", round=this_round(), at=3, fighter=fight.tam.pk)
    assert order(fight.ana)[1:] == ["12 Mira unhurt skipped", "*3 Tam unhurt"]
    play(fight.gm, "move_marker", round=this_round(), at=15, fighter=fight.goblin.pk)
    assert order(fight.ana) == ["*15 Goblin unhurt", "12 Mira unhurt", "3 Tam unhurt"]
    fight.attack(fight.goblin, fight.tam)
    assert marked(fight.ana) == ["Mira"]


def test_a_move_in_the_order_lasts_the_fight_and_survives_taking_a_round_back(fight, dice):
    move(fight, fight.goblin, after=fight.mira)
    move(fight, fight.tam, before=fight.goblin)
    assert (names(fight.ana), marked(fight.ana)) == (["Mira", "Tam", "Goblin"], ["Mira"])
    stale = {"round": this_round(), "before": fight.goblin.pk}
    assert "order has changed" in refused(fight.gm, "move_fighter", fight.tam, **stale)
    next_round(fight)
    assert names(fight.ana) == ["Mira", "Tam", "Goblin"]
    play(fight.gm, "take_back_round", round=this_round())
    dice(20)
    start_fight(fight, {fight.guard: 1})
    assert names(fight.ana) == ["Guard", "Mira", "Tam", "Goblin"]


def test_moving_past_an_unseen_foe_shows_the_players_nothing(fight, dice):
    dice(8)
    start_fight(fight, {fight.guard: 1}, unseen="on")
    before = order(fight.ben)
    move(fight, fight.tam, before=fight.guard)
    assert (order(fight.ben), newest().audience) == (before, "gm")
    assert names(fight.gm) == ["Goblin", "Mira", "Tam", "Guard"]


def test_a_stunned_fighters_turn_is_skipped_unless_the_gm_moves_the_marker_there(fight):
    change(fight.mira, conditions=["stunned"])
    fight.attack(fight.goblin, fight.tam)
    assert marked(fight.ben) == ["Tam"]
    play(fight.gm, "move_marker", round=this_round(), at=12, fighter=fight.mira.pk)
    assert marked(fight.ben) == ["Mira"]


def test_a_round_that_began_with_a_lost_turn_can_be_taken_back(fight):
    change(fight.goblin, conditions=["paralysed"])
    next_round(fight)
    assert marked(fight.ben) == ["Mira"]
    change(fight.goblin, conditions=[])
    play(fight.gm, "take_back_round", round=this_round())
    assert marked(fight.ben) == ["Goblin"]


def test_the_dying_keep_their_turn_and_the_dead_do_not(fight):
    fight.campaign.house_rules = {"dying": True}
    fight.campaign.save()
    play(fight.gm, "change_health", fight.mira, amount=12)
    fight.finish(fight.goblin, 15)
    assert (fresh(fight.mira).state, marked(fight.ben)) == ("dying", ["Mira"])
    next_round(fight)
    fight.finish(fight.goblin, 15)
    assert marked(fight.ben) == ["Mira"]
    for _ in range(3):
        play(fight.gm, "change_health", fight.mira, amount=1)
    assert (fresh(fight.mira).state, marked(fight.ben)) == ("dead", ["Tam"])
    play(fight.gm, "take_back_health", newest(kind=Kind.HEALTH))
    assert marked(fight.ben) == ["Mira"]


def test_whoever_gets_up_after_their_turn_has_passed_leaves_the_marker_alone(fight):
    play(fight.gm, "change_health", fight.goblin, amount=6)
    play(fight.gm, "change_health", fight.goblin, amount=6, heal="on")
    assert (fresh(fight.goblin).is_down, marked(fight.ben)) == (False, ["Mira"])


def test_a_turn_that_a_check_ended_before_the_upgrade_stays_over(fight):
    for person, character in [(fight.gm, fight.goblin), (fight.ana, fight.mira)]:
        check = roll(fight, person, character, "Spot")
        Entry.objects.filter(pk=check.pk).update(round=Round.objects.get())
    assert marked(fight.ben) == ["Tam"]


def test_a_save_is_never_an_action_in_2d8(brawl, dice):
    brawl.begin(dice)
    spot = brawl.skills["Spot"]
    fields = {"name": "Spot", "primary_id": spot.primary_id, "use": "save"}
    assert brawl.gm.post("skill", spot, **fields).status_code == 302
    roll(brawl, brawl.ana, brawl.mira, "Spot")
    assert marked(brawl.ben) == ["Mira"]
    brawl.finish(brawl.mira, 9)
    assert roll(brawl, brawl.ana, brawl.mira, "Spot").round is None


@pytest.mark.parametrize(("ruleset", "use"), [("d20_brawl", "save"), ("brawl", "")])
def test_a_stored_d20_skill_with_a_presets_name_becomes_a_save(request, ruleset, use):
    skills = request.getfixturevalue(ruleset).skills
    Skill.objects.filter(pk=skills["Spot"].pk).update(name="Will Save")
    mark_preset_saves(Skill.objects.all())
    assert (fresh(skills["Spot"]).use, fresh(skills["Sword"]).use) == (use, "attack")


def test_taking_out_a_fighter_whom_the_marker_was_moved_to_reopens_no_tied_turn(d20_brawl, dice):
    d20_brawl.begin(dice, goblins=(12, 5))
    goblin = d20_brawl.named("Goblin 1")
    d20_brawl.finish(d20_brawl.mira, 12)
    d20_brawl.finish(goblin, 12)
    play(d20_brawl.gm, "move_marker", round=this_round(), at=12, fighter=goblin.pk)
    play(d20_brawl.gm, "take_out", goblin)
    assert marked(d20_brawl.ana) == ["Goblin 2"]
