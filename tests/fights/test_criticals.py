"""Mira has Sword +5 and a d6 sabre, and the goblin defence 13."""

import pytest

from campaigns.models import Character, Weapon
from tests.fights.brawl import health
from tests.house_rules import play_with
from tests.moves import faces, fresh, log, newest, play, result, roll, start_fight, text
from tests.transfer.helpers import exported, rows_of, send_campaign


@pytest.fixture
def fight(d20_brawl, dice):
    def begin(**house_rules):
        play_with(d20_brawl, **house_rules)
        Character.objects.filter(pk=d20_brawl.goblin.pk).update(health=40)
        Weapon.objects.filter(pk=d20_brawl.sabre.pk).update(formula="1d6+1")
        d20_brawl.begin(dice)
        return d20_brawl

    return begin


def test_a_critical_hit_rolls_twice_the_dice_under_the_rules_of_its_time(fight, dice):
    brawl = fight(advantage=True, criticals="attacks")
    dice(2, 20, 3, 4)
    hit = brawl.attack(brawl.mira, brawl.goblin, advantage="on")
    play_with(brawl, criticals="degrees")
    assert result(brawl.damage(hit)).total == 8
    assert health(brawl.goblin) == 32
    assert "Critical success: twice the dice" in log(brawl.ben)


def test_criticals_on_attacks_cover_a_skill_that_a_weapon_uses_and_no_other(d20_brawl, dice):
    brawl = play_with(d20_brawl, criticals="attacks")
    Weapon.objects.create(character=brawl.mira, skill=brawl.skills["Spot"], name="Evil eye")
    dice(20, 20)
    rolls = [roll(brawl, brawl.ana, brawl.mira, skill, target=40) for skill in ("Spot", "Climb")]
    assert [each.outcome for each in rolls] == ["critical", "failure"]


def test_damage_follows_a_correction_to_a_critical_and_back_on_the_same_dice(fight, dice):
    brawl = fight(advantage=True, criticals="attacks")
    dice(10, 3, 20, 4)
    hit = brawl.attack(brawl.mira, brawl.goblin)
    damage = brawl.damage(hit)
    for advantage, shown, left in [("on", [3, 4], 32), ("", [3], 36), ("on", [3, 4], 32)]:
        play(brawl.gm, "correct", hit, target=13, all_fields="on", advantage=advantage)
        assert (faces(damage), health(brawl.goblin)) == (shown, left)
    assert newest().text == "Was 4; now 8."


def test_secret_damage_that_was_applied_follows_too(fight, dice):
    brawl = fight(criticals="degrees")
    dice(10, 3)
    hit = brawl.attack(brawl.mira, brawl.goblin, audience="private")
    applied = play(brawl.gm, "apply_damage", brawl.damage(hit))
    play(brawl.gm, "correct", hit, target=13, flat=8)
    assert (health(brawl.goblin), fresh(applied).voided) == (32, False)


def test_doubled_damage_counts_at_once_and_shows_when_its_hit_is_revealed(fight, dice):
    brawl = fight(criticals="degrees")
    dice(18, 3)
    hit = brawl.attack(brawl.mira, brawl.goblin)
    damage = brawl.damage(hit)
    assert health(brawl.goblin) == 32
    assert "Result 8" in text(brawl.gm.get("entry", damage))
    seen = text(brawl.ana.get("entry", damage))
    assert "Before any critical" in seen
    assert "Result 4" in seen
    copy = send_campaign(brawl.gm, exported(brawl.campaign)).campaign
    assert rows_of(copy) == rows_of(brawl.campaign)
    play(brawl.gm, "reveal", hit)
    assert "Doubled a critical hit +4 Result 8" in text(brawl.ana.get("entry", damage))


def test_a_20_that_hits_is_critical_for_all_to_see_and_so_is_its_damage(fight, dice):
    brawl = fight(criticals="degrees", advantage=True)
    dice(20, 3, 19)
    hit = brawl.attack(brawl.mira, brawl.goblin)
    damage = brawl.damage(hit)
    assert "Critical success" in text(brawl.ana.get("entry", hit))
    assert "Result 8" in text(brawl.ana.get("entry", damage))
    # The 19 is critical too, but by its margin.
    play(brawl.gm, "correct", hit, target=13, disadvantage="on")
    assert "Result 4" in text(brawl.ana.get("entry", damage))
    assert health(brawl.goblin) == 32


@pytest.mark.parametrize(("criticals", "total"), [("none", 3), ("degrees", 6)])
def test_the_gm_can_roll_critical_damage_only_where_there_is_any(d20_brawl, dice, criticals, total):
    brawl = play_with(d20_brawl, criticals=criticals)
    dice(3)
    assert result(play(brawl.gm, "damage", brawl.mira, brawl.sabre, critical="on")).total == total


def test_initiative_takes_advantage(d20_brawl, dice):
    brawl = play_with(d20_brawl, advantage=True)
    start_fight(brawl)
    dice(4, 15)
    assert result(play(brawl.ana, "declare", brawl.mira, advantage="on")).totals == (18,)


def test_a_2d8_flukes_damage_follows_a_correction_too(brawl, dice):
    brawl.begin(dice)
    dice(8, 8, 5, 2)
    hit = brawl.attack(brawl.mira, brawl.goblin)
    brawl.damage(hit)
    assert health(brawl.goblin) == 0
    play(brawl.gm, "correct", hit, target=13, disadvantage=1)
    assert health(brawl.goblin) == 4


def test_damage_and_initiative_stored_without_house_rules_are_corrected_as_printed(fight, dice):
    brawl = fight()
    dice(20, 3)
    brawl.damage(brawl.attack(brawl.mira, brawl.goblin))
    play_with(brawl, advantage=True, criticals="degrees")
    for kind, total in [("damage", 6), ("initiative", 14)]:
        entry = newest(kind=kind, character=brawl.mira)
        del entry.record[kind]["house"]
        entry.save()
        play(brawl.gm, "correct", entry, flat=2, advantage="on")
        assert (len(faces(entry)), result(entry).total) == (1, total)
