"""Spells that force a save."""

import pytest

from campaigns.models import Campaign, new_id
from rolls.models import Call, Entry, SavedRoll
from rolls.rules.saves import share_after_save
from rolls.rules.values import Outcome
from tests.applying.helpers import picks
from tests.fights.brawl import health, marked
from tests.moves import board, fresh, log, play, refused, start_fight, tap, text
from tests.pages import soup
from tests.spells.casters import save_of, victims

PASS, FAIL = (6, 7), (2, 3)


@pytest.mark.parametrize(
    ("outcome", "plain", "by_degrees"),
    [
        (Outcome.BODGE, "all", "double"),
        (Outcome.MARGIN_BODGE, "all", "double"),
        (Outcome.AUTO_FAILURE, "all", "all"),
        (Outcome.FAILURE, "all", "all"),
        (Outcome.SUCCESS, "half", "half"),
        (Outcome.AUTO_SUCCESS, "half", "half"),
        (Outcome.CRITICAL, "half", "none"),
        (Outcome.MARGIN_CRITICAL, "half", "none"),
    ],
)
def test_the_share_follows_from_the_outcome(outcome, plain, by_degrees):
    assert [share_after_save(outcome, "half", by_degrees=each) for each in (False, True)] == [
        plain,
        by_degrees,
    ]


def test_npcs_save_by_themselves_and_take_their_shares(table, dice):
    table.begin(dice, goblins=(5, 5, 5))
    goblins = table.goblins()
    dice(4, 5, *FAIL, *PASS, *FAIL)
    spell = table.cast(table.mira, "Fire", *goblins)
    assert [health(each) for each in goblins] == [11, 16, 11]
    assert victims(table.ben, spell) == [
        "Goblin 1 Failed full damage",
        "Goblin 2 Saved half damage",
        "Goblin 3 Failed full damage",
    ]
    cards = soup(table.ben.get("log")).select(".kind-check, .kind-damage")
    assert (len(cards), len({card["data-group"] for card in cards})) == (4, 1)
    assert "Nothing is pending" in board(table.gm)
    assert "Call again" not in board(table.gm)
    refused(table.gm, "repeat_call", spell.call)
    assert table.gm.get("new_call", "save").status_code == 404


def test_a_spell_uses_an_action_which_a_void_gives_back(table, dice):
    table.begin(dice)
    [goblin] = table.goblins()
    spell = table.cast(table.mira, "Fire", goblin)
    assert marked(table.gm) == [goblin.name]
    assert "no action left" in refused(table.ana, "cast", table.mira, table.fire, victims=goblin.pk)
    play(table.gm, "void", spell)
    assert (marked(table.gm), health(goblin)) == (["Mira"], 20)


def test_a_foe_felled_at_the_casters_step_still_acts(table, dice):
    table.begin(dice, goblins=(9,))
    [goblin] = table.goblins()
    table.add_spell(table.mira, "Doom", "30")
    dice(*FAIL)
    table.cast(table.mira, "Doom", goblin)
    assert (health(goblin), marked(table.gm)) == (0, [goblin.name])


def test_a_retry_casts_once(table, dice):
    key = new_id()
    for _ in range(2):
        play(table.ana, "cast", table.mira, table.fire, victims=table.tam.pk, key=key)
    assert (Call.objects.count(), Entry.objects.filter(kind="damage").count()) == (1, 1)


@pytest.fixture
def hexed(table, dice):
    """A goblin's spell of 6 damage, which waits for both players' saves."""
    table.begin(dice, goblins=(10,))
    dice(6)
    return table.cast(table.goblins()[0], "Hex", table.mira, table.tam)


def test_players_are_asked_and_an_npcs_target_is_hidden(table, dice, hexed):
    assert "Hex" in board(table.ben)
    assert "vs 10" in board(table.gm)
    assert victims(table.ana, hexed) == ["Mira Yet to save", "Tam Yet to save"]
    dice(*PASS)
    table.save(hexed, table.mira)
    # Half of 6, less her armour of 1. The save costs her no action.
    assert (health(table.mira), health(table.tam), marked(table.gm)) == (10, 8, ["Mira"])
    assert "vs 10" not in board(table.ben) + log(table.ben)


def test_the_share_follows_a_late_hero_point_a_correction_and_a_void(table, dice, hexed):
    dice(*FAIL)
    save = table.save(hexed, table.tam)
    assert health(table.tam) == 2
    dice(10)
    play(table.ben, "late_hero", save)
    assert (health(table.tam), victims(table.ana, hexed)[1]) == (5, "Tam Saved half damage")
    play(table.gm, "correct", save, target=19)
    assert health(table.tam) == 2
    play(table.gm, "void", save)
    assert (health(table.tam), victims(table.ana, hexed)[1]) == (8, "Tam Yet to save")
    dice(*PASS)
    table.save(hexed, table.tam)
    assert health(table.tam) == 5


def test_correcting_the_damage_changes_every_share(table, dice, hexed):
    dice(*FAIL, *PASS)
    table.save(hexed, table.mira)
    play(table.gm, "correct", hexed, flat=2)
    table.save(hexed, table.tam)
    assert (health(table.mira), health(table.tam)) == (5, 4)


def test_voiding_the_spell_undoes_it_and_ends_the_asking(table, dice, hexed):
    dice(*FAIL)
    save = table.save(hexed, table.mira)
    play(table.gm, "void", hexed)
    assert health(table.mira) == 12
    assert "Roll Agility" not in board(table.ben)
    refused(table.ben, "answer", hexed.call, table.tam)
    assert "the spell was voided" in refused(table.ana, "late_hero", save)


def test_cancelling_spares_those_who_have_yet_to_save(table, dice, hexed):
    dice(*FAIL)
    table.save(hexed, table.mira)
    play(table.gm, "cancel_call", hexed.call)
    assert victims(table.ben, hexed) == ["Mira Failed full damage", "Tam"]


def test_a_share_that_the_gm_set_stands(table, dice, hexed):
    dice(*FAIL)
    save = table.save(hexed, table.tam)
    play(table.gm, "change_share", hexed, table.tam, share="none")
    play(table.gm, "correct", save, target=2)
    assert (health(table.tam), victims(table.ana, hexed)[1]) == (8, "Tam Saved no damage")


def test_a_victim_who_died_meanwhile_can_save_and_takes_nothing(table, dice, hexed):
    play(table.gm, "mark_down", table.tam, dead="on")
    dice(*FAIL)
    table.save(hexed, table.tam)
    assert victims(table.ana, hexed)[1] == "Tam Failed"


def test_a_save_with_no_damage_lists_who_failed(table, dice):
    table.begin(dice, goblins=(5, 5))
    table.add_spell(table.mira, "Sleep", "")
    dice(*FAIL, *PASS)
    spell = table.cast(table.mira, "Sleep", *table.goblins())
    assert victims(table.ben, spell) == ["Goblin 1 Failed", "Goblin 2 Saved"]
    assert [health(each) for each in table.goblins()] == [20, 20]
    recap = text(table.ben.get("recap", spell.session))
    assert "Goblin 1 Failed" in recap


def test_real_dice_are_asked_for_the_damage_alone(table, dice):
    table.begin(dice)
    Campaign.objects.update(real_dice=True)
    [goblin] = table.goblins()
    asked = tap(table.ana, "cast", table.mira, table.fire, victims=goblin.pk, hand="on")
    assert ("Your dice" in text(asked), Call.objects.count()) == (True, 0)
    dice(*FAIL)
    table.cast(table.mira, "Fire", goblin, hand="on", **{"face-1": 6, "face-2": 5})
    assert health(goblin) == 9


def test_four_degrees_hide_a_share_that_comes_from_the_margin(d20_table, dice):
    table = d20_table
    Campaign.objects.update(house_rules={"criticals": "degrees"})
    table.begin(dice, goblins=(19,))
    [goblin] = table.goblins()
    dice(3, 19, 2)
    spell = table.cast(goblin, "Hex", table.mira, table.tam)
    assert marked(table.gm) == ["Mira"]
    save = table.save(spell, table.mira)
    table.save(spell, table.tam)
    assert (health(table.mira), health(table.tam)) == (12, 2)
    assert victims(table.gm, spell) == ["Mira Saved no damage", "Tam Failed double damage"]
    assert victims(table.ben, spell) == ["Mira Saved", "Tam Failed"]
    play(table.gm, "reveal", save)
    assert victims(table.ben, spell) == ["Mira Saved no damage", "Tam Failed"]


@pytest.mark.parametrize("share", ["double", "all"], ids=["as earned", "another"])
def test_a_hidden_share_that_the_gm_applies_anew_stays_hidden_when_its_save_is_voided(d20_table, dice, share):
    table = d20_table
    Campaign.objects.update(house_rules={"criticals": "degrees"})
    table.begin(dice, goblins=(19,))
    dice(3, 2)
    spell = table.cast(table.goblins()[0], "Hex", table.tam)
    save = table.save(spell, table.tam)
    play(table.gm, "change_share", spell, table.tam, take_off="on")
    play(table.gm, "apply_roll", spell, **picks({table.tam: share}))
    play(table.gm, "void", save)
    assert victims(table.ana, spell) == ["Tam Yet to save"]


def test_a_players_spell_does_not_end_their_d20_turn(d20_table, dice):
    d20_table.begin(dice)
    d20_table.cast(d20_table.mira, "Fire", *d20_table.goblins())
    assert marked(d20_table.gm) == ["Mira"]


def test_a_secret_spell_asks_nobody_and_waits_for_the_gm(table, dice):
    table.add_spell(table.guard, "Curse", "1d6")
    dice(6, *PASS)
    spell = table.cast(table.guard, "Curse", table.tam)
    assert ("Agility" in log(table.ben), "Roll Agility" in board(table.ben), health(table.tam)) == (
        False,
        False,
        8,
    )
    assert victims(table.gm, spell) == ["Tam Saved"]
    assert fresh(spell.call).pending is False
    play(table.gm, "apply_roll", spell, to=table.tam.pk)
    assert health(table.tam) == 5
    play(table.gm, "correct", save_of(spell, table.tam), target=19)
    assert (health(table.tam), "Curse" in log(table.ben)) == (2, False)


def test_an_unseen_victim_is_known_only_to_the_gm(table, dice):
    table.begin(dice, goblins=(10,))
    start_fight(table, {table.guard: 1}, unseen="on")
    guard = table.named("Guard")
    assert "Guard" not in text(table.ana.get("cast", table.mira, table.fire))
    assert tap(table.ana, "cast", table.mira, table.fire, victims=guard.pk).status_code == 422
    dice(6, *FAIL)
    spell = table.cast(table.named("Goblin"), "Hex", guard, table.tam)
    assert "Guard" not in log(table.ben) + board(table.ben)
    assert sorted(victims(table.gm, spell)) == ["Guard Unseen Failed full damage", "Tam Yet to save"]


def test_hiding_a_save_takes_it_off_the_card_and_its_damage_stands(table, dice, hexed):
    dice(*FAIL)
    save = table.save(hexed, table.tam)
    play(table.gm, "hide", save, audience="gm")
    assert (victims(table.ana, hexed)[1], health(table.tam)) == ("Tam", 2)
    play(table.gm, "reveal", save)
    assert victims(table.ana, hexed)[1] == "Tam Failed full damage"


def test_hiding_a_spell_hides_its_saves_and_its_name(table, dice, hexed):
    dice(*FAIL)
    table.save(hexed, table.mira)
    play(table.gm, "hide", hexed, audience="gm")
    assert "Hex" not in log(table.ben) + board(table.ben)
    assert "Agility" not in log(table.ben)
    dice(*FAIL)
    table.save(hexed, table.tam)
    assert (health(table.mira), health(table.tam)) == (7, 8)
    play(table.gm, "reveal", hexed)
    assert health(table.tam) == 2


def test_a_fight_needs_a_victim_and_outside_one_the_gm_can_see_to_it(table, dice):
    spell = table.cast(table.mira, "Fire")
    assert (spell.call.pending, "Agility vs 10" in log(table.gm)) == (False, True)
    table.begin(dice)
    assert "Pick at least one" in text(tap(table.ana, "cast", table.mira, table.fire))


def test_a_spell_whose_skill_is_gone_says_so(table):
    spell = table.add_spell(table.mira, "Trip", "", save_attribute=None)
    assert "is gone" in refused(table.ana, "cast", table.mira, spell, victims=table.tam.pk)


def test_a_turn_offers_spells_and_counts_those_without_room(table, dice):
    for number in range(4):
        table.add_spell(table.mira, f"Ward {number}", "")
    table.begin(dice)
    assert "Fire Mend Ward 0 Ward 1 Ward 2" in board(table.ana)
    assert "1 more spell" in board(table.ana)
    assert "Ward 3" in text(table.ana.get("attack", table.mira, whole_turn="on"))


def test_a_saved_roll_adds_to_a_spell(table, dice):
    slot = SavedRoll.objects.create(character=table.mira, formula="1d6", label="Higher slot")
    dice(1, 2, 3, *FAIL)
    table.save(table.cast(table.mira, "Fire", table.tam, extras=slot.pk), table.tam)
    assert health(table.tam) == 2
