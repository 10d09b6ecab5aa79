"""A hit's damage: how it is rolled, how long it is kept, and whom it goes to."""

import pytest

from campaigns.models import Campaign, Weapon, new_id
from rolls.models import Entry, Strike
from rolls.play.strikes import MOST_PER_CHARACTER
from tests.fights.brawl import health, marked, order
from tests.moves import (
    board,
    end_fight,
    faces,
    fresh,
    log,
    next_round,
    play,
    refused,
    result,
    roll,
    start_fight,
    tap,
    text,
)
from tests.pages import soup


@pytest.fixture
def sword(group):
    return Weapon.objects.create(
        character=group.mira, skill=group.skills["Sword"], name="Sabre", formula="2d6+1"
    )


def test_a_hit_offers_damage_once_with_its_advantage(group, dice, sword):
    play(group.ana, "condition", group.mira, "aiming")
    dice(5, 5, 5, 1, 2, 3)
    hit = roll(group, group.ana, group.mira, "Sword", difficulty=11)
    assert "Sabre damage 3d6+1" in board(group.ana)
    assert tap(group.ben, "damage", group.mira, sword, hit).status_code == 403
    assert result(play(group.ana, "damage", group.mira, sword, hit)).total == 7
    assert soup(group.ben.get("log")).select_one(".kind-damage .bonus").text == "+1"
    assert "Sabre" not in board(group.ana)
    refused(group.ana, "damage", group.mira, sword, hit)


@pytest.mark.parametrize(("sent", "count"), [({}, 3), ({"all_fields": "on", "advantage": 0}, 2)])
def test_a_hits_typed_advantage_carries_over_unless_it_is_taken_off(group, dice, sword, sent, count):
    dice(5, 5, 5)
    hit = roll(group, group.ana, group.mira, "Sword", advantage=1)
    assert len(faces(play(group.ana, "damage", group.mira, sword, hit, **sent))) == count


def test_a_fluke_does_maximum_damage_and_rolls_nothing(group, dice, sword):
    dice(8, 8)
    damage = play(group.ana, "damage", group.mira, sword, roll(group, group.ana, group.mira, "Sword"))
    assert (result(damage).total, damage.faces) == (13, "")
    assert "maximum damage" in log(group.ben)


def test_a_miss_or_a_blind_roll_offers_no_damage(group, dice, sword):
    dice(2, 2, 8, 8)
    for options in ({"difficulty": 14}, {"audience": "gm"}):
        attack = roll(group, group.ana, group.mira, "Sword", **options)
        assert "Sabre" not in board(group.ana)
        refused(group.ana, "damage", group.mira, sword, attack)


def test_damage_without_an_attack(group, dice, sword):
    dice(6, 2)
    entry = play(group.ana, "damage", group.mira, sword, disadvantage=1, critical="on")
    assert (faces(entry), result(entry).total) == ([6, 2], 3)


def test_an_attack_is_judged_against_a_defence_that_only_the_gm_is_told(brawl, dice):
    brawl.begin(dice)
    dice(4, 4)
    hit = brawl.attack(brawl.mira, brawl.goblin)
    assert (result(hit).target, hit.outcome, hit.text) == (13, "success", "At Goblin")
    assert ["vs 13" in log(each) for each in (brawl.gm, brawl.ana)] == [True, False]


def test_an_attacks_card_names_the_weapon_even_after_a_correction(brawl, dice):
    brawl.begin(dice)
    dice(4, 4)
    hit = brawl.attack(brawl.mira, brawl.goblin)
    assert hit.what == "Sabre"
    brawl.sabre.delete()
    play(brawl.gm, "correct", hit, target=12)
    assert "corrected Mira’s Sabre" in log(brawl.ana)


def test_a_private_comment_in_a_weapons_name_reaches_no_player(brawl, dice):
    Weapon.objects.filter(pk=brawl.spear.pk).update(name="Spear %%poisoned%%", to_hit=1, formula="1d6+1d4")
    brawl.begin(dice, goblins=(10,))
    dice(8, 7, 3, 2)
    hit = brawl.attack(brawl.goblin, brawl.mira)
    assert order(brawl.ana)[0].endswith("✓ Spear")
    brawl.damage(hit)
    recap = brawl.ana.get("recap", hit.session).text
    assert "The hardest blow" in recap
    assert "poisoned" not in brawl.ana.get("table").text + recap


def test_real_dice_are_asked_for_again_if_the_weapon_changed_while_they_were_rolled(group, sword):
    Campaign.objects.update(real_dice=True)
    asked = soup(tap(group.ana, "damage", group.mira, sword, hand="on"))
    form = {each["name"]: each["value"] for each in asked.select("[type=hidden]")}
    form |= {"face-1": 5, "face-2": 6}
    Weapon.objects.update(formula="2d12")
    again = text(tap(group.ana, "damage", group.mira, sword, **form))
    assert "needs other dice" in again and "d12" in again
    form |= {"sides-1": 12, "sides-2": 12}
    assert faces(play(group.ana, "damage", group.mira, sword, **form)) == [5, 6]


def test_the_damage_of_a_deleted_weapon_is_refused_with_the_reason(group, sword):
    Weapon.objects.all().delete()
    assert "Mira no longer has that weapon" in refused(group.ana, "damage", group.mira, sword)


def test_a_targets_conditions_apply_by_themselves_and_the_gm_can_switch_them_off(brawl, dice):
    brawl.begin(dice, goblins=(5, 5))
    play(brawl.ana, "condition", brawl.mira, "dodges")
    dice(4, 5, 8, 6, 4, 4)
    hit = brawl.attack(brawl.named("Goblin 1"), brawl.mira)
    assert result(hit).total == 12
    assert result(brawl.damage(hit)).total == 3
    assert len(faces(brawl.attack(brawl.named("Goblin 2"), brawl.mira, ignored="dodges"))) == 2


@pytest.mark.parametrize(("thrusts", "count"), [(True, 3), (False, 2)])
def test_a_thrust_has_advantage_on_someone_whom_another_grapples(brawl, dice, thrusts, count):
    Weapon.objects.update(thrusts=thrusts)
    brawl.begin(dice)
    play(brawl.gm, "condition", brawl.goblin, "grappled")
    assert len(faces(brawl.attack(brawl.mira, brawl.goblin))) == count


def test_damage_goes_to_the_target_less_armour_and_the_card_shows_what_was_rolled(brawl, dice):
    brawl.begin(dice)
    dice(5, 5, 6)
    damage = brawl.damage(brawl.attack(brawl.goblin, brawl.mira))
    assert (result(damage).total, damage.text, health(brawl.mira)) == (6, "To Mira", 7)
    assert "Health 7 of 12" in brawl.ana.get("table").text
    assert order(brawl.ben)[0] == "*9 Mira hurt"
    assert "of 12" not in brawl.ben.get("table").text


def test_each_hit_keeps_its_damage_through_other_rolls_and_rounds(brawl, dice):
    brawl.begin(dice, mira=(9, 8))
    dice(8, 8, 6, 6)
    fluke, hit = brawl.attack(brawl.mira, brawl.goblin), brawl.attack(brawl.mira, brawl.goblin)
    roll(brawl, brawl.ana, brawl.mira, "Agility", save="dodge")
    next_round(brawl)
    assert board(brawl.ana).count("Sabre damage") == 2
    assert "Damage to come: Mira hit Goblin" in board(brawl.gm)
    dice(1)
    assert [result(brawl.damage(each)).total for each in (hit, fluke)] == [1, 6]
    assert "Sabre damage" not in board(brawl.ana)


@pytest.mark.parametrize("ending", ["declined", "fight over"])
def test_an_offer_ends_when_it_is_turned_down_or_the_fight_is_over(brawl, dice, ending):
    brawl.begin(dice)
    dice(6, 6)
    hit = brawl.attack(brawl.mira, brawl.goblin)
    assert tap(brawl.ben, "decline_damage", hit).status_code == 403
    play(brawl.ana, "decline_damage", hit) if ending == "declined" else end_fight(brawl)
    assert "Sabre damage" not in board(brawl.ana)
    assert "no damage now" in refused(brawl.ana, "damage", brawl.mira, brawl.sabre, hit)


def test_a_late_hero_point_turns_a_miss_into_a_hit_with_damage(brawl, dice):
    brawl.begin(dice)
    dice(2, 3, 9, 4)
    play(brawl.ana, "late_hero", attack := brawl.attack(brawl.mira, brawl.goblin))
    brawl.damage(attack)
    assert health(brawl.goblin) == 2


@pytest.mark.parametrize(("fix", "data"), [("void", {}), ("correct", {"target": 30})])
def test_voiding_a_hit_or_correcting_it_to_a_miss_voids_its_damage(brawl, dice, fix, data):
    brawl.begin(dice)
    dice(6, 6, 6)
    damage = brawl.damage(hit := brawl.attack(brawl.mira, brawl.goblin))
    assert marked(brawl.ben) == ["Tam"]
    play(brawl.gm, fix, hit, **data)
    assert (fresh(damage).voided, health(brawl.goblin)) == (True, 6)
    assert "5 Goblin unhurt" in " ".join(order(brawl.ben))
    assert "Sabre damage 1d6" not in board(brawl.ana)


def test_corrected_damage_changes_health_and_voided_damage_is_offered_again(brawl, dice):
    brawl.begin(dice)
    dice(6, 6, 2)
    damage = brawl.damage(brawl.attack(brawl.mira, brawl.goblin))
    play(brawl.gm, "correct", damage, flat=3)
    assert health(brawl.goblin) == 1
    play(brawl.gm, "void", damage)
    assert health(brawl.goblin) == 6
    assert "Sabre damage 1d6" in board(brawl.ana)


def test_secret_damage_changes_health_only_while_the_gm_has_applied_it(brawl, dice):
    brawl.begin(dice)
    before = text(brawl.ben.get("table"))
    dice(6, 6, 5)
    damage = brawl.damage(brawl.attack(brawl.goblin, brawl.tam, audience="gm"))
    assert (health(brawl.tam), text(brawl.ben.get("table"))) == (8, before)
    assert "Apply to Tam" in board(brawl.gm)
    applied = play(brawl.gm, "apply_damage", damage)
    assert (health(brawl.tam), applied.audience, applied.what) == (3, "everyone", "takes damage")
    refused(brawl.gm, "apply_damage", damage)
    play(brawl.gm, "correct", damage, flat=-3)
    assert (health(brawl.tam), fresh(applied).voided) == (6, False)
    play(brawl.gm, "take_back_health", applied)
    assert health(brawl.tam) == 8
    play(brawl.gm, "apply_damage", damage)
    assert health(brawl.tam) == 6


def test_like_npcs_attack_together_and_one_tap_rolls_all_their_damage(brawl, dice):
    brawl.begin(dice, mira=(1,), goblins=(7, 5, 3))
    dice(6, 6, 2, 2, 6, 6)
    key = new_id()
    for _ in range(2):
        brawl.attack(brawl.named("Goblin 1"), brawl.mira, together="on", key=key)
    assert (Entry.objects.filter(kind="check").count(), marked(brawl.gm)) == (3, ["Tam"])
    assert "Goblin 3 hit Mira" in board(brawl.gm)
    hits = soup(brawl.gm.get("table")).select_one("[name=hits]")["value"]
    dice(4, 3)
    play(brawl.gm, "all_damage", hits=hits)
    assert health(brawl.mira) == 7
    refused(brawl.gm, "all_damage", hits=hits)


def test_an_npcs_last_weapon_and_target_are_its_next_ones(brawl, dice):
    club = Weapon.objects.create(character=brawl.goblin, skill=brawl.skills["Brawling"], name="Club")
    brawl.begin(dice, mira=(1,))
    brawl.attack(brawl.goblin, brawl.tam, arm=club.pk)
    next_round(brawl)
    turn = soup(brawl.gm.get("fighter", brawl.goblin))
    assert turn.select_one("[name=arm][checked]")["value"] == club.pk
    assert turn.select_one(".foes .btn-primary")["value"] == brawl.tam.pk


def test_a_tap_on_a_foe_who_has_just_gone_is_refused_and_costs_no_action(brawl, dice):
    brawl.begin(dice, goblins=(5, 4))
    first, second = brawl.named("Goblin 1"), brawl.named("Goblin 2")
    play(brawl.gm, "mark_down", first)
    play(brawl.gm, "take_out", second)
    assert "just gone down" in refused(brawl.ana, "attack", brawl.mira, foe=first.pk)
    assert "left the fight" in text(tap(brawl.ana, "attack", brawl.mira, foe=second.pk))
    assert marked(brawl.ana) == ["Mira"]
    end_fight(brawl)
    assert "over" in refused(brawl.ana, "attack", brawl.mira, foe=first.pk)


def test_a_sheet_without_the_numbers_still_fights(brawl, dice):
    dice(5, 9, 2, 2, 2, 3)
    start_fight(brawl, {brawl.guard: 1})
    play(brawl.gm, "declare_rest")
    hit = brawl.attack(brawl.mira, brawl.guard)
    brawl.damage(hit)
    assert (result(hit).target, order(brawl.ana)[1]) == (None, "*5 Guard")
    assert "Guard took 3 damage Mark down" in board(brawl.gm)
    play(brawl.gm, "mark_down", brawl.guard)
    assert "Guard took" not in board(brawl.gm)


def test_d20_damage_is_the_dice_and_the_bonus_and_never_below_nothing(d20_brawl, dice):
    brawl = d20_brawl
    Weapon.objects.update(formula="1d6-2")
    brawl.begin(dice)
    dice(8, 5, 8, 1)
    assert result(brawl.damage(brawl.attack(brawl.mira, brawl.goblin))).total == 3
    assert result(brawl.damage(brawl.attack(brawl.goblin, brawl.mira))).total == 0
    assert (health(brawl.goblin), health(brawl.mira)) == (3, 12)


def picked(dialog, name):
    return [each.get("value", "on") for each in soup(dialog).select(f"[name={name}][checked]")]


def test_an_attacks_dialog_starts_from_the_last_foe_while_they_stand(brawl, dice):
    brawl.begin(dice, mira=(9, 8, 7))
    sword = brawl.skills["Sword"]
    dice(4, 4, 4, 4)
    brawl.attack(brawl.mira, brawl.goblin)
    for dialog in (brawl.ana.get("attack", brawl.mira), brawl.ana.get("roll", brawl.mira, sword)):
        assert picked(dialog, "foe") == [brawl.goblin.pk]
        assert "the target is hidden" in text(dialog)
    assert play(brawl.ana, "attack", brawl.mira, foe="", all_fields="on").text == ""
    play(brawl.gm, "mark_down", brawl.goblin)
    assert brawl.goblin.pk not in picked(brawl.ana.get("attack", brawl.mira), "foe")


@pytest.mark.parametrize("ruleset", ["brawl", "d20_brawl"])
def test_an_attacks_target_number_folds_away_in_a_game_with_defences(request, dice, ruleset):
    brawl = request.getfixturevalue(ruleset)
    brawl.begin(dice)
    dialog = soup(brawl.ana.get("attack", brawl.mira))
    assert dialog.select("details [name=difficulty]")
    assert dialog.select("details [name=target]")


def test_an_attacks_options_keep_the_weapon_and_the_tick_of_the_board(brawl, dice):
    brawl.begin(dice, goblins=(5, 4))
    first = brawl.named("Goblin 1")
    dialog = brawl.gm.get("attack", first, arm=first.weapons.get().pk, together="on")
    assert ("Goblin 1: Spear" in text(dialog), picked(dialog, "together")) == (True, ["on"])


def test_outside_a_fight_a_characters_last_ten_attacks_are_kept_and_secret_ones_apart(brawl):
    seen = [roll(brawl, brawl.ana, brawl.mira, "Sword") for _ in range(MOST_PER_CHARACTER + 2)]
    secret = roll(brawl, brawl.gm, brawl.mira, "Sword", audience="gm")
    assert {each.entry for each in Strike.objects.all()} == {*seen[2:], secret}
