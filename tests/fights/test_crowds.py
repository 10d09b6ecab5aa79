"""Whoever a fight's panel leaves out is counted, and is one tap away."""

import pytest

from campaigns.models import Character, Weapon
from tests.moves import play, roll, start_fight
from tests.pages import soup, words
from tests.table.test_big_boards import crowd, opened


def panel(person):
    return soup(person.get("table")).select_one(".fight")


def tie(brawl, dice, extras, goblin=1):
    """Start a fight in which the whole party acts on one initiative."""
    crowd(brawl, extras, player=brawl.ben.member)
    dice(goblin, *[9] * (extras + 2))
    start_fight(brawl, {brawl.goblin: 1})
    play(brawl.gm, "declare_rest")


def test_the_whole_turn_has_every_foe_and_weapon_and_keeps_the_pick(brawl, dice):
    for number in range(7):
        last = Weapon.objects.create(character=brawl.mira, skill=brawl.skills["Sword"], name=f"Axe {number}")
    brawl.begin(dice, goblins=[5] * 12)
    assert "3 more foes and 2 more attacks" in words(panel(brawl.ana))
    turn = soup(brawl.ana.get("attack", brawl.mira, whole_turn="on", arm=last.pk))
    assert len(turn.select("[name=foe]")) == 12
    assert len(turn.select("[name=arm]")) == 8
    assert turn.select_one("[name=arm][checked]")["value"] == last.pk
    assert "more foes" not in words(turn)


def test_the_whole_turn_keeps_what_was_ticked(brawl, dice):
    brawl.begin(dice, mira=[2], goblins=[9, 9])
    turn = soup(brawl.gm.get("attack", brawl.named("Goblin 1"), whole_turn="on", together="on"))
    assert turn.select_one("[name=together]").has_attr("checked")


def test_the_whole_turn_neither_lists_nor_counts_unseen_foes(brawl, dice):
    brawl.begin(dice, goblins=[5] * 9)
    start_fight(brawl, {brawl.goblin: 3}, unseen="on")
    assert "more foe" not in words(panel(brawl.ana))
    assert len(soup(brawl.ana.get("attack", brawl.mira, whole_turn="on")).select("[name=foe]")) == 9


def test_the_whole_turn_is_refused_after_the_last_action(brawl, dice):
    brawl.begin(dice)
    brawl.finish(brawl.mira, 9)
    assert brawl.ana.get("attack", brawl.mira, whole_turn="on").status_code == 409


@pytest.mark.parametrize("players", [3, 5])
def test_the_gm_gets_the_turn_of_each_player_on_one_initiative(brawl, dice, players):
    tie(brawl, dice, players - 2)
    assert len(panel(brawl.gm).select("[aria-label^='Done:']")) == players
    assert "All who act" not in words(panel(brawl.gm))


def test_more_players_on_one_initiative_are_counted(brawl, dice):
    tie(brawl, dice, 7)
    assert len(opened(brawl.gm, "All who act now (4 more)").select("[aria-label^='Done:']")) == 9
    assert "and 7 others" in words(panel(brawl.ana).select_one(".gist"))


def test_players_who_act_with_the_gms_npc_are_counted(brawl, dice):
    tie(brawl, dice, 0, goblin=9)
    assert "All who act now (2 more)" in words(panel(brawl.gm))


def test_a_long_order_counts_the_rows_that_it_leaves_out(brawl, dice):
    brawl.begin(dice, goblins=[5] * 20)
    assert len(opened(brawl.gm, "Show all (4 more)", ".fight").select(".order li")) == 22


def test_a_players_characters_beyond_the_first_rows_can_roll_initiative(brawl):
    crowd(brawl, 4, player=brawl.ana.member)
    start_fight(brawl, {brawl.goblin: 1})
    assert len(opened(brawl.ana, "Show all (2 more)", ".fight").select(".initiative li")) == 5


def test_a_players_characters_beyond_the_first_rows_can_join(brawl, dice):
    brawl.begin(dice)
    crowd(brawl, 4, player=brawl.ben.member)
    assert len(opened(brawl.ben, "Show all (1 more)", ".fight").select(".initiative li")) == 4


def test_damage_to_come_counts_the_later_hits_for_the_gm_alone(brawl, dice):
    brawl.begin(dice, mira=[9] * 5)
    Character.objects.filter(pk=brawl.goblin.pk).update(defence=1)
    for _ in range(5):
        dice(6, 6)
        brawl.attack(brawl.mira, brawl.goblin)
    assert len(opened(brawl.gm, "Show all (2 more)", ".fight").select(".tile")) == 5
    for listing in ("hits_owed", "acting"):
        assert "Mira" not in words(soup(brawl.ben.get("long_list", listing)))


def test_the_gms_hits_that_get_no_offer_are_counted(brawl, dice):
    brawl.begin(dice, mira=[2], goblins=[9] * 5)
    for goblin in Character.objects.filter(name__startswith="Goblin "):
        # With two weapons that fit, a hit gets an offer of its own instead of joining a volley.
        Weapon.objects.create(character=goblin, skill=brawl.skills["Sword"], name="Knife")
        dice(6, 6)
        roll(brawl, brawl.gm, goblin, "Sword", foe=brawl.tam.pk)
    assert len(soup(brawl.gm.get("table")).select("#board .offer")) == 3
    hits = opened(brawl.gm, "Damage to roll (2 more)").select(".tile")
    assert [words(each) for each in hits] == ["Goblin 2 hit Tam", "Goblin 1 hit Tam"]
