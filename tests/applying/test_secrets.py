"""What players learn, and don't learn, of a roll that is applied."""

from rolls.log.visibility import tells_gm_more
from tests.applying.helpers import apply, follow_save, listed, offered, picks, rolled
from tests.fights.brawl import health
from tests.moves import board, fresh, log, missed, newest, play, refused, tap, text


def test_an_unseen_npc_is_on_the_gms_card_alone(brawl, dice):
    brawl.begin(dice)
    play(brawl.gm, "set_unseen", brawl.goblin, unseen="on")
    roll = rolled(brawl, dice, 2)
    assert offered(brawl.ana, roll) == ["Mira", "Tam"]
    assert tap(brawl.ana, "apply_roll", roll, to=[brawl.goblin.pk]).status_code == 422
    apply(brawl.gm, roll, brawl.goblin)
    play(brawl.gm, "change_share", roll, brawl.goblin, share="double")
    assert (health(brawl.goblin), missed(brawl.ana, roll)) == (2, [])
    assert listed(brawl.gm, roll) == ["Goblin Unseen double damage"]
    news = apply(brawl.gm, roll, brawl.tam)
    assert tells_gm_more(news) and "Goblin" in str(missed(brawl.gm, roll))
    assert "Goblin" not in str(missed(brawl.ana, roll)) + text(brawl.ana.get("entry", roll))


def test_a_foe_who_comes_into_sight_is_offered_like_any_other_and_still_takes_the_roll_once(brawl, dice):
    brawl.begin(dice)
    play(brawl.gm, "set_unseen", brawl.goblin, unseen="on")
    roll = rolled(brawl, dice, 2)
    apply(brawl.gm, roll, brawl.goblin)
    play(brawl.gm, "set_unseen", brawl.goblin)
    assert offered(brawl.ana, roll) == ["Goblin", "Mira", "Tam"]
    apply(brawl.ana, roll, brawl.goblin)
    assert (health(brawl.goblin), listed(brawl.ana, roll)) == (4, ["Goblin full damage"])


def test_a_hidden_share_is_on_the_gms_card_alone(brawl, dice):
    roll = rolled(brawl, dice, 2)
    follow_save(roll, brawl.tam, sort="damage", note="Failed", share_hidden=True)
    last = newest()
    follow_save(roll, brawl.tam, sort="damage", share="double", note="Failed", share_hidden=True)
    assert (listed(brawl.ana, roll), missed(brawl.ana, last)) == (["Tam Failed"], [])
    assert listed(brawl.gm, roll) == ["Tam Failed double damage"]


def test_only_the_gm_applies_a_secret_roll_and_does_so_as_a_visible_move(brawl, dice):
    roll = rolled(brawl, dice, 4, audience="private")
    assert "secret" in refused(brawl.ana, "apply_roll", roll, to=[brawl.tam.pk])
    play(brawl.gm, "apply_roll", roll, **picks({brawl.mira: "all", brawl.tam: "half"}))
    assert (health(brawl.mira), health(brawl.tam)) == (9, 6)
    assert "Tam takes damage" in log(brawl.ben) and "1d20" not in str(missed(brawl.ben, roll))
    play(brawl.gm, "change_share", roll, brawl.tam, share="all")
    assert health(brawl.tam) == 4 and "The GM changed the damage to Tam" in log(brawl.ben)
    play(brawl.gm, "void", roll)
    assert (health(brawl.mira), health(brawl.tam)) == (12, 8)
    assert "1d20" not in str(missed(brawl.ben, roll))


def test_a_blind_roller_learns_nothing_of_their_roll_when_it_lands(brawl, dice):
    roll = rolled(brawl, dice, 4, audience="gm")
    apply(brawl.gm, roll, brawl.tam)
    assert listed(brawl.ana, roll) == [] and roll.pk not in str(missed(brawl.ana, roll))


def test_a_secret_rolls_list_follows_its_visible_moves(brawl, dice):
    roll = rolled(brawl, dice, 4, brawl.gm, audience="gm")
    apply(brawl.gm, roll, brawl.mira, brawl.tam)
    move = newest(kind="health", character=brawl.tam)
    play(brawl.gm, "take_back_health", move)
    assert (health(brawl.tam), listed(brawl.gm, roll)) == (8, ["Mira full damage", "Tam taken back"])
    play(brawl.gm, "put_back_health", move)
    assert (health(brawl.tam), listed(brawl.gm, roll)) == (4, ["Mira full damage", "Tam full damage"])
    play(brawl.gm, "change_share", roll, brawl.tam, take_off="on")
    apply(brawl.gm, roll, brawl.tam)
    assert fresh(move).voided and "applied again" in refused(brawl.gm, "put_back_health", move)


def test_applying_secret_damage_to_its_foe_closes_the_offer(brawl, dice):
    brawl.begin(dice)
    dice(6, 6, 4)
    damage = brawl.damage(brawl.attack(brawl.goblin, brawl.tam, audience="gm"))
    play(brawl.gm, "apply_roll", damage, **picks({brawl.tam: "half"}))
    assert health(brawl.tam) == 6 and "Apply to Tam" not in board(brawl.gm)


def test_hiding_a_roll_takes_its_list_away_and_leaves_its_damage(brawl, dice):
    roll = rolled(brawl, dice, 4)
    apply(brawl.ana, roll, brawl.tam)
    play(brawl.gm, "hide", roll, audience="gm")
    assert health(brawl.tam) == 4 and "full damage" not in log(brawl.ben) + log(brawl.ana)
    play(brawl.gm, "reveal", roll)
    assert listed(brawl.ben, roll) == ["Tam full damage"]
