"""When conditions end, how they come back, and where a fight shows them."""

import pytest
from django.urls import reverse

from campaigns.models import Campaign, Character
from rolls.play.conditions import held
from tests.conditions.giving import BLESSING, give, names
from tests.fights.brawl import marked, order
from tests.moves import end_fight, faces, fresh, log, next_round, play, result, roll, text, this_round
from tests.pages import soup, words
from tests.prep.making import prepare_fight, scene
from tests.transfer.helpers import exported, send_campaign


def test_in_2d8_the_present_round_is_the_first(brawl, dice):
    brawl.begin(dice)
    give(brawl, brawl.mira, brawl.tam, **BLESSING, lasts=2)
    give(brawl, brawl.mira, pick="dodges", lasts=3)
    next_round(brawl)
    assert names(brawl.mira) == ["blessed", "dodges"]
    before = held(brawl.mira)
    next_round(brawl)
    assert (names(brawl.mira), names(brawl.tam)) == (["dodges"], [])
    assert "Mira and Tam no longer have the condition “Blessed”" in log(brawl.ana)
    play(brawl.gm, "take_back_round", round=this_round())
    assert set(held(fresh(brawl.mira))) == set(before)


def test_rounds_given_outside_a_fight_are_those_of_the_next(brawl, dice):
    give(brawl, brawl.mira, words="Hasted", lasts=1)
    brawl.begin(dice)
    assert names(brawl.mira) == ["hasted"]
    next_round(brawl)
    assert names(brawl.mira) == []


def test_the_fights_end_ends_only_those_with_a_duration(brawl, dice):
    brawl.begin(dice)
    give(brawl, brawl.mira, **BLESSING, lasts=10)
    give(brawl, brawl.mira, words="Cursed")
    end_fight(brawl)
    assert names(brawl.mira) == ["cursed"]


@pytest.fixture
def fight(d20_brawl, dice):
    """A d20 fight with advantage, whose order is Mira, the goblin and Tam."""
    Campaign.objects.filter(pk=d20_brawl.campaign.pk).update(house_rules={"advantage": True})
    d20_brawl.begin(dice, mira=(18,), goblins=(10,), tam=2)
    return d20_brawl


def done(fight, character):
    row = next(each for each in order(fight.gm) if character.name in each)
    fight.finish(character, int(row.lstrip("*").split()[0]))


def test_in_d20_a_round_runs_to_the_start_of_the_same_fighters_turn(fight):
    done(fight, fight.mira)
    give(fight, fight.tam, pick="frightened", lasts=1)
    next_round(fight)
    assert names(fight.tam) == ["frightened"]
    done(fight, fight.mira)
    assert names(fight.tam) == []


def test_taking_back_a_round_brings_back_what_its_first_turn_ended(fight):
    give(fight, fight.tam, pick="frightened", lasts=1)
    next_round(fight)
    assert names(fight.tam) == []
    play(fight.gm, "take_back_round", round=this_round())
    assert names(fight.tam) == ["frightened"]
    assert log(fight.ben).count("Tam is frightened") == 2


def test_taking_back_a_round_leaves_what_ended_in_a_turn_before_it(fight):
    give(fight, fight.tam, pick="frightened", lasts=1)
    next_round(fight)
    next_round(fight)
    play(fight.gm, "take_back_round", round=this_round())
    assert (names(fight.tam), log(fight.ben).count("no longer frightened")) == ([], 1)


def test_it_ends_with_the_round_if_that_fighter_has_left(fight):
    done(fight, fight.mira)
    give(fight, fight.tam, pick="frightened", lasts=1)
    play(fight.gm, "take_out", fight.goblin)
    next_round(fight)
    assert names(fight.tam) == ["frightened"]
    next_round(fight)
    assert names(fight.tam) == []


def test_an_imported_condition_still_names_its_fighters_turn(fight):
    give(fight, fight.tam, **BLESSING, lasts=10)
    cast = send_campaign(fight.gm, exported(fight.campaign)).campaign.characters
    [blessing] = held(cast.get(name="Tam"))
    assert (blessing.modifier, blessing.last_round) == ("+1d4", 11)
    assert blessing.last_turn == cast.get(name="Mira").pk


def test_the_paralysed_lose_their_turn_fail_saves_and_are_easy_to_hit(fight, dice):
    give(fight, fight.goblin, pick="paralysed")
    dice(3, 4, 20)
    assert faces(fight.attack(fight.mira, fight.goblin)) == [3, 4]
    assert result(roll(fight, fight.gm, fight.goblin, "Dexterity", target=5)).outcome == "auto_failure"
    done(fight, fight.mira)
    assert marked(fight.ana) == ["Tam"]


def test_nobody_is_promised_a_turn_that_a_condition_will_take(fight):
    assert "You act on" in text(fight.ben.get("table"))
    give(fight, fight.goblin, fight.tam, pick="paralysed")
    summary = words(soup(fight.ben.get("table")).select_one(".fight summary"))
    assert summary == "Round 1 Now Mira"


def test_a_secret_condition_skips_no_turn(fight):
    give(fight, fight.goblin, pick="paralysed", secret="on")
    assert "next Goblin" in words(soup(fight.ben.get("table")).select_one(".fight summary"))
    done(fight, fight.mira)
    assert marked(fight.ana) == ["Goblin"]


def test_whoever_is_down_is_unconscious(fight):
    play(fight.gm, "mark_down", fight.goblin)
    assert len(faces(fight.attack(fight.mira, fight.goblin, all_fields="on"))) == 2


def test_every_row_of_the_order_shows_them_and_so_does_the_screen(brawl, dice, client):
    brawl.begin(dice, goblins=(5, 4))
    Campaign.objects.filter(pk=brawl.campaign.pk).update(screen_token="a-screen")
    second = Character.objects.get(name="Goblin 2")
    give(brawl, second, brawl.tam, words="Burning")
    give(brawl, second, words="Possessed", secret="on")
    assert ["Burning" in row for row in order(brawl.ana)] == [False, False, True, True]
    assert "Burning, secret: Possessed" in order(brawl.gm)[2]
    screen = text(client.get(reverse("screen", args=["a-screen"])))
    assert ("Goblin 2 unhurt Burning" in screen, "Possessed" in screen) == (True, False)


def test_preps_odds_count_the_conditions_of_both_sides(d20_brawl):
    brawl, vault = d20_brawl, scene(d20_brawl, on=True)
    Campaign.objects.filter(pk=brawl.campaign.pk).update(house_rules={"advantage": True})
    prepare_fight(brawl, vault, {brawl.goblin: 1})
    assert "Goblin hits 65% to 75%" in text(brawl.gm.get("scene", vault))
    give(brawl, brawl.goblin, words="Cursed", modifier="-2", applies_to="attacks")
    give(brawl, brawl.mira, pick="dodging")
    assert "Goblin hits 30% to 65%" in text(brawl.gm.get("scene", vault))
    # Copies come without their NPC's conditions.
    prepare_fight(brawl, vault, {brawl.goblin: 2})
    assert "Goblin hits 42% to 75%" in text(brawl.gm.get("scene", vault))
