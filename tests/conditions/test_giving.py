"""Conditions in the GM's own words, with modifiers and secrets."""

import json

import pytest

from campaigns.models import Campaign, new_id
from rolls.models import Entry
from rolls.play.conditions import held
from rolls.rules.conditions import MAX_CONDITIONS, HeldCondition
from tests.conditions.giving import BLESSING, give, names
from tests.moves import call, faces, fresh, log, modifiers, play, refused, result, roll, tap, text
from tests.pages import soup, words


def tiles(person, character, page="conditions"):
    return {words(each): each for each in soup(person.get(page, character)).select(".tile[aria-pressed]")}


def press(person, tile):
    return person.client.post(tile["hx-post"], json.loads(tile["hx-vals"]) | {"key": new_id()})


def test_a_blessing_adds_its_die_to_attacks_and_saves_alone(d20_group, dice):
    group = d20_group
    give(group, group.mira, group.tam, **BLESSING, lasts=10)
    assert "Mira and Tam have the condition “Blessed”" in log(group.ben)
    assert "+1d4 to attacks and saves, 10 rounds" in log(group.ben)
    dice(10, 3, 10, 4, 10)
    rolled = [faces(roll(group, group.ana, group.mira, each)) for each in ("Sword", "Strength", "Climb")]
    assert rolled == [[10, 3], [10, 4], [10]]


def test_a_private_comment_is_cut_from_a_conditions_words(group):
    give(group, group.mira, words="Itchy %%cursed%%")
    assert names(group.mira) == ["itchy"]
    assert "cursed" not in group.ana.get("table").text


def test_in_2d8_a_check_on_an_attribute_is_a_save_only_if_it_says_so(group):
    give(group, group.mira, words="Warded", modifier="2", applies_to="saves")
    assert "Warded" not in modifiers(roll(group, group.ana, group.mira, "Agility"))
    assert modifiers(roll(group, group.ana, group.mira, "Agility", save="dodge"))["Warded"] == 2


def test_a_modifier_counts_in_the_odds_of_a_call(d20_group):
    group = d20_group
    group.mira.scores = {}
    group.mira.save()
    call(group, "Strength", group.mira, target=11)
    assert "50%" in text(group.ana.get("table"))
    give(group, group.mira, **BLESSING)
    assert "63%" in text(group.ana.get("table"))


def test_a_modifier_on_damage_is_added_to_a_weapons(d20_brawl, dice):
    brawl = d20_brawl
    give(brawl, brawl.mira, words="Raging", modifier="1d4+2", applies_to="damage")
    dice(5, 3)
    assert result(play(brawl.ana, "damage", brawl.mira, brawl.sabre)).total == 10


def test_an_earlier_condition_is_offered_again_and_cleared_in_one_tap(group):
    give(group, group.mira, **BLESSING, lasts=10)
    before = held(fresh(group.mira))
    press(group.gm, tiles(group.gm, group.mira, "pad")["Blessed"])
    assert names(group.mira) == []
    assert "Mira no longer has the condition “Blessed”" in log(group.ana)
    press(group.gm, tiles(group.gm, group.tam)["Blessed +1d4 to attacks and saves, 10 rounds"])
    assert held(fresh(group.tam)) == before


def test_a_table_with_advantage_has_a_blessing_ready_until_the_gm_words_another(d20_group):
    group, ready = d20_group, "Blessed +1d4 to attacks and saves, 10 rounds"
    assert ready not in tiles(group.gm, group.mira)
    Campaign.objects.update(house_rules={"advantage": True})
    press(group.gm, tiles(group.gm, group.mira)[ready])
    assert [(each.words, each.modifier) for each in held(fresh(group.mira))] == [("Blessed", "+1d4")]
    give(group, group.mira, words="Blessed", modifier="2", applies_to="saves")
    assert [each for each in tiles(group.gm, group.tam) if "Blessed" in each] == ["Blessed +2 to saves"]


def test_giving_it_again_replaces_it_and_a_retry_does_nothing(group):
    give(group, group.mira, **BLESSING)
    key = new_id()
    for _ in range(2):
        give(group, group.mira, words=" blessed ", lasts=2, key=key)
    assert held(fresh(group.mira)) == [HeldCondition(words="blessed", rounds=2, last_round=2)]
    assert Entry.objects.filter(kind="condition").count() == 2


def test_words_that_name_a_condition_of_the_rules_mean_it(group):
    give(group, group.mira, words="upper HAND")
    assert fresh(group.mira).conditions == ["upper_hand"]


def test_words_stay_text(group):
    marked = '<b>"a/b"</b>'
    give(group, group.mira, words=marked)
    assert marked in text(group.ana.get("table"))
    press(group.gm, tiles(group.gm, group.mira)[marked])
    assert names(group.mira) == []


@pytest.mark.parametrize(
    ("data", "problem"),
    [
        ({}, "Pick a condition, or type its name."),
        ({"words": "Hexed", "characters": []}, "Pick at least one character."),
        ({"words": "Hexed", "modifier": "2"}, "Pick the rolls that the modifier applies to."),
        ({"words": "Hexed", "usual_modifier": "-1d4", "applies_to": "damage"}, "not taken off"),
        ({"words": "Hexed", "modifier": "1d100", "applies_to": "saves"}, "at most 20 sides"),
        ({"words": "Hexed", "rounds": 0}, "greater than or equal to 1"),
    ],
)
def test_bad_input_is_explained(group, data, problem):
    response = tap(group.gm, "add_condition", group.mira, **{"characters": group.mira.pk} | data)
    assert (response.status_code, names(group.mira)) == (422, [])
    assert problem in text(response)


def test_words_typed_on_the_pad_go_on_to_the_whole_form(group):
    form = soup(group.gm.get("add_condition", group.mira, words="On fire"))
    assert form.select_one("[name=words]")["value"] == "On fire"
    assert not soup(group.ana.get("pad", group.mira)).select(".any-words")


def test_a_character_has_only_so_many(group):
    group.mira.conditions = [{"words": f"Curse {number}"} for number in range(MAX_CONDITIONS)]
    group.mira.save()
    assert "limit" in refused(group.gm, "add_condition", group.mira, characters=group.mira.pk, words="Hexed")


def test_conditions_together_add_only_so_many_dice(group):
    give(group, group.mira, words="Blessed", modifier="6d4", applies_to="saves")
    more = {"characters": [group.tam.pk, group.mira.pk], "words": "Warded", "modifier": "5d4"}
    assert "at most 10 dice" in refused(group.gm, "add_condition", group.tam, **more, applies_to="saves")
    assert names(group.tam) == []


def test_a_secret_condition_changes_no_roll_and_no_page_of_a_player(brawl, dice):
    brawl.begin(dice)
    pages = [("table",), ("log",), ("pad", brawl.mira), ("character", brawl.mira), ("long_list", "order")]
    before = [text(brawl.ana.get(*each)) for each in pages]
    give(brawl, brawl.mira, brawl.goblin, **BLESSING, secret="on")
    give(brawl, brawl.mira, pick="stunned", secret="on")
    assert [text(brawl.ana.get(*each)) for each in pages] == before
    assert len(faces(roll(brawl, brawl.ana, brawl.mira, "Sword"))) == 2
    press(brawl.gm, tiles(brawl.gm, brawl.mira)["Stunned secret"])
    assert names(brawl.mira) == ["blessed"]
    assert "stunned" not in log(brawl.ana)


def test_a_players_own_switch_leaves_a_secret_of_that_name_alone(group):
    give(group, group.mira, pick="aiming", secret="on")
    play(group.ana, "condition", group.mira, "aiming")
    roll(group, group.ana, group.mira, "Sword")
    play(group.ana, "condition", group.mira, "aiming", off="on")
    assert held(fresh(group.mira)) == [HeldCondition("aiming", secret=True)]


def test_a_d20_pad_has_a_tile_only_for_what_the_gm_can_clear(d20_group):
    group = d20_group
    assert "Conditions" not in text(group.ana.get("pad", group.mira))
    press(group.gm, tiles(group.gm, group.mira)["Poisoned"])
    assert [list(tiles(each, group.mira, "pad")) for each in (group.gm, group.ana)] == [["Poisoned"], []]
    assert "Poisoned: Disadvantage on attacks" in text(group.ana.get("pad", group.mira))


def test_its_news_is_no_move_to_take_back(group):
    assert tap(group.gm, "take_back", give(group, group.mira, **BLESSING)).status_code == 404
