"""Modifiers that are dice, at the table. In 2d8, Mira has Climb +3."""

import pytest

from rolls.models import Call, Entry
from tests.checks.test_real_dice import by_hand
from tests.fights.brawl import Brawl, health
from tests.house_rules import play_with
from tests.moves import board, call, challenge, faces, fresh, log, play, refused, result, roll, tap, text
from tests.pages import soup, words
from tests.prep.making import launch, prepare_call, rows, scene
from tests.statistics.test_statistics import faces as faces_counted
from tests.statistics.test_statistics import table
from tests.transfer.helpers import exported, send_campaign


def correct(group, entry, **data):
    play(group.gm, "correct", entry, **{"target": 12, "all_fields": "on", **data})
    return faces(entry)


def test_the_gms_dice_count_in_the_prompt_and_on_the_card(d20_group, dice):
    group = d20_group
    asked = call(group, "Intelligence", group.mira, target=15, flat="d4 - 1")
    assert "Modifier +1d4−1" in board(group.ana)
    assert "43%" in board(group.ana)
    dice(12, 3)
    entry = play(group.ana, "answer", asked, group.mira)
    assert (result(entry).total, entry.outcome, entry.chance) == (15, "success", 17 / 40)
    assert "Dice 12 Modifier +1d4 +3" in log(group.ben)


def test_a_player_adds_a_modifier_and_the_gm_can_correct_it(group, dice):
    asked = call(group, "Climb", group.mira, target=12, flat=-1)
    dice(3, 4, 2)
    entry = play(group.ana, "answer", asked, group.mira, added="1d4+1", flat=50, all_fields="on")
    assert result(entry).total == 12
    assert "Ana added +1d4+1" in log(group.ben)
    assert soup(group.gm.get("correct", entry)).select_one("[name=added]")["value"] == "+1d4+1"
    assert correct(group, entry, flat=-1, added="") == [3, 4]
    assert "Ana added" not in log(group.ben)
    assert correct(group, entry, added="-1d4") == [3, 4, 2]
    assert result(entry).total == 8


@pytest.mark.parametrize(
    ("added", "reason"),
    [
        ("11d4", "at most 10 extra dice"),
        ("d100", "at most 20 sides"),
        ("d4+100", "99"),
        ("lots", "Can’t read"),
    ],
)
def test_a_bad_modifier_is_explained_and_rolls_nothing(group, added, reason):
    asked = call(group, "Climb", group.mira, target=12)
    assert reason in text(tap(group.ana, "answer", asked, group.mira, added=added, all_fields="on"))
    assert not Entry.objects.filter(kind="check").exists()


def test_the_limit_counts_every_modifiers_dice(group):
    asked = call(group, "Climb", group.mira, target=12, flat="6d4")
    assert "this has 11" in refused(group.ana, "answer", asked, group.mira, added="5d4")


def test_a_correction_keeps_each_modifiers_faces(group, dice):
    asked = call(group, "Climb", group.mira, target=12, flat="d4")
    dice(3, 4, 1, 2, 8, 6)
    entry = play(group.ana, "answer", asked, group.mira, added="d4")
    assert correct(group, entry, flat="d4", advantage=1) == [3, 4, 8, 1, 2]
    assert correct(group, entry, flat="d6") == [3, 4, 6, 2]
    assert correct(group, entry, flat="d4+d6", advantage=1) == [3, 4, 8, 1, 6, 2]


def test_a_late_hero_point_keeps_the_extra_dice_and_buys_no_luck(group, dice):
    dice(2, 3, 4, 9)
    entry = roll(group, group.ana, group.mira, "Climb", target=12, flat="d4")
    play(group.ana, "late_hero", entry)
    assert (faces(entry), result(entry).total) == ([2, 3, 9, 4], 21)
    assert correct(group, entry, flat="d4+1", target=13) == [2, 3, 9, 4]
    # The check succeeded before the hero die, thanks to the extra die.
    assert table(group.ben, "luck") == [["Mira", "1", "1", "0.8"]]
    assert faces_counted(group.ben, "d4") == {"4": 1}


def test_an_obstacle_forgets_extra_dice_and_its_bodge_counts_once(group, dice):
    lock = call(group, "Climb", group.mira, mode="obstacle", target=14, flat="d8")
    dice(1, 1, 5, 7)
    tries = [play(group.ana, "answer", lock, group.mira) for _ in range(2)]
    assert list(map(faces, tries)) == [[1, 1, 5], [1, 1, 7]]
    assert table(group.ben, "naturals") == [["Mira", "1", "0"]]


def test_real_dice_are_asked_for_by_name(group):
    group.campaign.real_dice = True
    group.campaign.save()
    asked = call(group, "Climb", group.mira, target=30, flat="-d4")

    def names(*move, **data):
        return list(map(words, soup(tap(group.ana, *move, hand="on", **data)).select("legend")))

    assert names("answer", asked, group.mira, hero="on", added="d6")[2:] == [
        "Hero die: d10",
        "Flat modifier: d4",
        "Added by Ana: d6",
    ]
    entry = play(group.ana, "answer", asked, group.mira, **by_hand(5, 6, 4))
    assert names("late_hero", entry) == ["Hero die: d10"]
    play(group.ana, "late_hero", entry, **by_hand(10))
    assert (result(entry).total, fresh(entry).faces) == (20, "h8:5 h8:6 h4:4 h10:10")


def test_the_gm_gives_a_challenges_next_attempt_dice(group, dice):
    chase = challenge(group, "Climb")
    play(group.gm, "award", chase, flat="d4")
    play(group.gm, "award", chase, flat="d6+1")
    assert "this has 11" in refused(group.gm, "award", chase, flat="9d4")
    dice(2, 3, 4, 6)
    assert result(play(group.ana, "attempt", chase, group.mira, group.skills["Climb"])).total == 19


def test_a_prepared_call_keeps_its_dice_and_counts_them_in_its_odds(group):
    vault = scene(group)
    cue = prepare_call(group, vault, "Climb", group.mira, difficulty=14, flat="-d4")
    [row] = rows(group, vault)
    assert "13%" in row
    launch(group, cue)
    assert Call.objects.get().options == {"flat": "-1d4"}


def test_combined_strength_takes_extra_dice(group, dice):
    lift = call(group, None, group.mira, group.tam, mode="strength", target=4, flat="d6")
    dice(4, 5, 3)
    entry = play(group.ana, "roll_strength", lift, group.mira)
    assert result(entry).total == 5
    assert correct(group, entry, flat="-d6") == [4, 5, 3]


@pytest.mark.django_db
def test_extra_damage_dice_follow_a_hit_to_a_critical_and_back(dice):
    brawl = play_with(Brawl("d20"), advantage=True, criticals="attacks")
    brawl.goblin.health = 40
    brawl.goblin.save()
    brawl.begin(dice)
    dice(10, 6, 1, 20, 5, 2)
    hit = brawl.attack(brawl.mira, brawl.goblin)
    damage = brawl.damage(hit, flat="d4")
    for advantage, shown in [("on", [6, 5, 1, 2]), ("", [6, 1]), ("on", [6, 5, 1, 2])]:
        play(brawl.gm, "correct", hit, target=13, all_fields="on", advantage=advantage)
        assert (faces(damage), health(brawl.goblin)) == (shown, 40 - sum(shown))
    assert "not taken off" in text(tap(brawl.gm, "correct", damage, all_fields="on", flat="-d4"))


def test_a_roll_at_the_limit_survives_an_export(group):
    asked = call(group, "Climb", group.mira, target=120, flat="5d19", advantage=1)
    entry = play(group.ana, "answer", asked, group.mira, added="5d17", hero="on")
    send_campaign(group.gm, exported(group.campaign))
    copy = Entry.objects.filter(kind="check").exclude(campaign=group.campaign).get()
    assert copy.record == entry.record
