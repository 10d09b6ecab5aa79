"""Applying a roll to characters, and changing afterwards what it did."""

import pytest

from campaigns.models import new_id
from rolls.models import Entry
from tests.applying.helpers import apply, entries, follow_save, listed, offered, picks, rolled
from tests.fights.brawl import health
from tests.moves import end_fight, fresh, log, play, refused, tap, text
from tests.pages import soup
from tests.transfer.helpers import exported, send_campaign


def hit_goblin(brawl, dice, damage):
    brawl.begin(dice)
    dice(6, 6, damage)
    return brawl.damage(brawl.attack(brawl.mira, brawl.goblin))


@pytest.mark.parametrize(("share", "left"), [("none", 12), ("half", 11), ("all", 8), ("double", 3)])
def test_the_share_is_taken_before_the_armour(brawl, dice, share, left):
    play(brawl.gm, "apply_roll", rolled(brawl, dice, 5), **picks({brawl.mira: share}))
    assert health(brawl.mira) == left


def test_a_player_lands_a_roll_on_several_foes_and_voiding_undoes_it(brawl, dice):
    brawl.begin(dice, goblins=(5, 4))
    first, second = brawl.named("Goblin 1"), brawl.named("Goblin 2")
    roll = rolled(brawl, dice, 7)
    play(brawl.ana, "apply_roll", roll, **picks({first: "all", second: "half"}))
    assert (health(first), fresh(first).is_down, health(second)) == (0, True, 3)
    assert listed(brawl.ben, roll) == ["Goblin 1 full damage", "Goblin 2 half damage"]
    assert "Ana applied Mira’s 1d20 Goblin 1: full damage Goblin 2: half damage" in log(brawl.gm)
    play(brawl.gm, "void", roll)
    assert (health(first), fresh(first).is_down, health(second)) == (6, False, 6)
    assert "voided" in refused(brawl.gm, "apply_roll", roll, to=[brawl.tam.pk])


def test_healing_and_temporary_health_need_no_fight_and_have_no_share(brawl, dice):
    play(brawl.gm, "change_health", brawl.tam, amount=6)
    cure, ward = rolled(brawl, dice, 4), rolled(brawl, dice, 3)
    play(brawl.ana, "apply_roll", cure, sort="healing", **picks({brawl.tam: "half"}))
    apply(brawl.ana, ward, brawl.tam, sort="temporary")
    assert (health(brawl.tam), brawl.tam.temporary_health) == (6, 3)
    assert listed(brawl.ben, cure) + listed(brawl.ben, ward) == ["Tam healed", "Tam temporary health"]
    assert "Only damage" in refused(brawl.gm, "change_share", cure, brawl.tam, share="half")


def test_a_roll_counts_from_when_it_lands_and_not_from_when_it_was_rolled(brawl, dice):
    cure = rolled(brawl, dice, 4)
    play(brawl.gm, "change_health", brawl.tam, amount=6)
    apply(brawl.ana, cure, brawl.tam, sort="healing")
    play(brawl.gm, "take_back_health", play(brawl.gm, "change_health", brawl.tam, amount=1))
    assert health(brawl.tam) == 6


def test_a_roll_lands_once_on_each_character(brawl, dice):
    roll, key = rolled(brawl, dice, 3), new_id()
    apply(brawl.ana, roll, brawl.tam, key=key)
    before = entries()
    apply(brawl.ana, roll, brawl.tam, key=key)
    left_open = tap(brawl.gm, "apply_roll", roll, to=[brawl.tam.pk, brawl.mira.pk])
    assert (left_open.status_code, "already had this roll" in text(left_open)) == (422, True)
    assert (health(brawl.tam), health(brawl.mira), entries()) == (5, 12, before)
    assert offered(brawl.gm, roll) == ["Mira", "Goblin"]


def test_the_gm_reaches_an_npc_outside_a_fight(brawl, dice):
    roll = rolled(brawl, dice, 4, brawl.gm)
    play(brawl.gm, "apply_roll", roll, other=brawl.goblin.pk, **{"share-other": "half"})
    assert health(brawl.goblin) == 4


def test_the_gm_changes_the_share_of_an_ordinary_hit_and_a_correction_keeps_it(brawl, dice):
    damage = hit_goblin(brawl, dice, 6)
    assert (fresh(brawl.goblin).is_down, listed(brawl.gm, damage)) == (True, [])
    play(brawl.gm, "change_share", damage, brawl.goblin, share="half")
    before = entries()
    play(brawl.gm, "change_share", damage, brawl.goblin, share="half")
    assert (health(brawl.goblin), brawl.goblin.is_down, entries()) == (3, False, before)
    assert listed(brawl.ben, damage) == ["Goblin half damage"]
    assert soup(brawl.gm.get("entry", damage)).select_one("[aria-pressed=true]").text == "Half"
    play(brawl.gm, "correct", damage, flat=2)
    assert (health(brawl.goblin), listed(brawl.ben, damage)) == (2, ["Goblin half damage"])


def test_damage_on_the_wrong_character_is_taken_back_and_applied_to_the_right_one(brawl, dice):
    damage = hit_goblin(brawl, dice, 4)
    for _ in range(2):
        play(brawl.gm, "change_share", damage, brawl.goblin, take_off="on")
    assert "no longer counts" in refused(brawl.gm, "change_share", damage, brawl.goblin, share="half")
    apply(brawl.gm, damage, brawl.tam)
    assert (health(brawl.goblin), health(brawl.tam)) == (6, 4)
    assert listed(brawl.ana, damage) == ["Goblin taken back", "Tam full damage"]


def test_what_cannot_be_applied_is_refused_with_the_reason(brawl, dice):
    dice(1, 2)
    repeated = play(brawl.ana, "free_roll", brawl.mira, formula="2x1d6")
    assert "several results" in refused(brawl.ana, "apply_roll", repeated, to=[brawl.tam.pk])
    roll = rolled(brawl, dice, 3)
    assert tap(brawl.ben, "apply_roll", roll, to=[brawl.tam.pk]).status_code == 403
    assert "Pick at least one" in text(tap(brawl.ana, "apply_roll", roll))
    assert tap(brawl.ana, "apply_roll", roll, **picks({brawl.tam: "thrice"})).status_code == 422
    assert "A share is" in refused(brawl.gm, "change_share", roll, brawl.tam, share="thrice")
    assert health(brawl.tam) == 8


def test_a_total_below_zero_heals_nobody(brawl, dice):
    play(brawl.gm, "change_health", brawl.tam, amount=2)
    dice(1)
    apply(brawl.ana, play(brawl.ana, "free_roll", brawl.mira, formula="1d6-5"), brawl.tam)
    assert health(brawl.tam) == 6


def test_a_table_without_health_is_not_offered_to_apply_a_roll(brawl, dice):
    damage = hit_goblin(brawl, dice, 3)

    def controls():
        return [label for label in ("Apply to", "Double") if label in text(brawl.gm.get("entry", damage))]

    assert controls() == ["Apply to", "Double"]
    brawl.campaign.characters.update(health=0, health_lost=0)
    assert controls() == []


def test_a_share_follows_a_save_until_the_gm_chooses_it(brawl, dice):
    roll = rolled(brawl, dice, 6)

    def after(**state):
        follow_save(roll, fresh(brawl.tam), **state)
        return health(brawl.tam), listed(brawl.ben, roll)

    assert after(sort="damage", note="Failed") == (2, ["Tam Failed full damage"])
    assert after(sort="damage", share="half", note="Saved") == (5, ["Tam Saved half damage"])
    assert after(note="Waiting") == (8, ["Tam Waiting"])
    after(sort="damage")
    play(brawl.gm, "change_share", roll, brawl.tam, share="none")
    assert after(sort="damage", share="half", note="Saved") == (8, ["Tam Saved no damage"])


def test_the_list_outlasts_the_fights_copies_and_an_export(brawl, dice):
    brawl.begin(dice, goblins=(5, 4))
    roll = rolled(brawl, dice, 2)
    apply(brawl.ana, roll, brawl.named("Goblin 2"), brawl.tam)
    end_fight(brawl)
    assert listed(brawl.ben, roll) == ["Goblin 2 full damage", "Tam full damage"]
    copy = send_campaign(brawl.gm, exported(brawl.campaign)).campaign
    lines = Entry.objects.get(campaign=copy, kind="free").listing
    assert lines[1]["recipient"]["character_id"] == copy.characters.get(name="Tam").pk != brawl.tam.pk


def test_temporary_health_can_be_typed_once_the_table_has_met_it(brawl, dice):
    def offers_it():
        people = (brawl.gm, brawl.ana)
        return ["Temporary" in text(each.get("change_health", brawl.mira)) for each in people]

    roll = rolled(brawl, dice, 4)
    assert offers_it() == [False, False]
    apply(brawl.gm, roll, other=brawl.goblin.pk, sort="temporary")
    assert offers_it() == [True, False]
    apply(brawl.gm, roll, brawl.tam, sort="temporary")
    assert offers_it() == [True, True]
