"""Who is in a fight: starting it, its copies of NPCs, and those who come, hide and go."""

import pytest

from campaigns.models import Character, Weapon, new_id
from rolls.fights import places
from rolls.models import Place, Round
from tests.fights.brawl import health, marked, order
from tests.moves import (
    board,
    call,
    end_fight,
    fresh,
    log,
    newest,
    next_round,
    play,
    refused,
    start_fight,
    tap,
    text,
    version_in,
)


def names(person):
    return sorted(row.split(" ", 1)[1].removesuffix(" unhurt") for row in order(person))


def test_a_count_makes_copies_that_go_with_the_fight(brawl):
    key, cast = new_id(), set(Character.objects.all())
    for _ in range(2):
        start_fight(brawl, {brawl.goblin: 2, brawl.guard: 1}, key=key)
    assert names(brawl.ana) == ["Goblin 1", "Goblin 2", "Guard", "Mira", "Tam"]
    assert brawl.named("Goblin 2").weapons.get().name == "Spear"
    for page in (brawl.gm.get("characters"), brawl.gm.get("long_list", "npcs"), brawl.gm.get("start_fight")):
        assert "Goblin 1" not in text(page)
    asked = call(brawl, "Spot", brawl.named("Goblin 1"))
    end_fight(brawl)
    assert not fresh(asked).pending
    for page in (
        brawl.gm.get("characters"),
        brawl.gm.get("long_list", "npcs"),
        brawl.gm.get("new_call", "check"),
    ):
        assert "Goblin 1" not in text(page)
    start_fight(brawl)
    assert (set(Character.objects.all()), Weapon.objects.count(), Place.objects.count()) == (cast, 2, 2)
    assert "Goblin 2 (" in log(brawl.ana)


def test_a_lone_npc_keeps_its_wounds_and_one_that_is_down_sends_a_fresh_copy(brawl):
    start_fight(brawl, {brawl.goblin: 1})
    play(brawl.gm, "change_health", brawl.goblin, amount=9)
    end_fight(brawl)
    start_fight(brawl, {brawl.goblin: 1})
    assert (health(brawl.goblin), health(brawl.named("Goblin"))) == (0, 6)


def test_foes_and_friends_join_late_with_initiative(brawl, dice):
    dice(5, 4, 8)
    start_fight(brawl, {brawl.goblin: 2}, party=[brawl.mira.pk])
    assert "Join in" in board(brawl.ben)
    start_fight(brawl, {brawl.goblin: 1})
    assert order(brawl.ana)[0] == "8 Goblin 3 unhurt"
    assert "Goblin 3 joins the fight" in log(brawl.ana)
    play(brawl.ben, "declare", brawl.tam)
    assert "Tam" in names(brawl.ana)


def test_an_unseen_foe_stays_so_until_it_is_shown_with_what_it_has_done(brawl, dice):
    brawl.begin(dice, goblins=(10, 1), unseen="on")
    ambusher = brawl.named("Goblin A")
    assert (marked(brawl.gm), marked(brawl.ana)) == (["Goblin A", "Mira"], ["Mira"])
    assert brawl.attack(ambusher, brawl.tam).audience == "gm"
    assert "Goblin" not in text(brawl.ana.get("table"))
    assert tap(brawl.ana, "attack", brawl.mira, foe=ambusher.pk).status_code == 422
    play(brawl.gm, "set_unseen", ambusher)
    assert order(brawl.ana)[0] == "10 Goblin 1 unhurt ✓"
    assert newest(kind="round").text.startswith("Goblin 1 (10)")
    assert "Goblin A" not in text(brawl.ana.get("history"))
    play(brawl.gm, "set_unseen", ambusher, unseen="on")
    next_round(brawl)
    assert names(brawl.ana) == ["Mira", "Tam"]
    assert newest(kind="round").text == ""


def test_a_retired_npc_leaves_the_order(brawl, dice):
    brawl.begin(dice, mira=(1,))
    brawl.gm.post("retire_character", brawl.goblin)
    assert (names(brawl.ana), marked(brawl.gm)) == (["Mira", "Tam"], ["Tam"])


@pytest.mark.parametrize(("fight", "name"), [("brawl", "Goblin"), ("d20_brawl", "Mira")])
def test_a_fighter_who_is_back_from_retirement_takes_nobodys_turn(request, db, dice, fight, name):
    brawl = request.getfixturevalue(fight)
    brawl.begin(dice, **({"goblins": (10,)} if name == "Goblin" else {}))
    assert marked(brawl.gm) == [name]
    brawl.gm.post("retire_character", brawl.named(name))
    acting = marked(brawl.gm)
    brawl.gm.post("restore_character", brawl.named(name))
    assert marked(brawl.gm) == acting
    assert name in order(brawl.ana)[0]


def test_a_form_that_was_left_open_says_what_has_changed_and_keeps_its_counts(brawl):
    version, count = version_in(brawl.gm.get("start_fight")), {f"count-{brawl.goblin.pk}": 3}
    start_fight(brawl)
    stale = tap(brawl.gm, "start_fight", version=version, **count)
    assert "changed since you opened it" in text(stale)
    assert 'value="3"' in stale.text
    brawl.gm.post("retire_character", brawl.goblin)
    assert "retired or deleted" in text(tap(brawl.gm, "start_fight", **count))
    assert Place.objects.count() == 2


def test_a_fight_has_limits_and_needs_someone(brawl, monkeypatch):
    assert "Pick someone" in text(tap(brawl.gm, "start_fight", all_fields="on"))
    many = {f"count-{each.pk}": 11 for each in (brawl.goblin, brawl.guard)}
    assert "At most 20" in text(tap(brawl.gm, "start_fight", **many))
    assert not Round.objects.exists()
    monkeypatch.setattr(places, "MAX_FIGHTERS", 2)
    start_fight(brawl, {brawl.goblin: 2}, party=[brawl.mira.pk])
    assert (
        refused(brawl.gm, "start_fight", **{f"count-{brawl.guard.pk}": 1}) == "A fight has room for 2 NPCs."
    )
    play(brawl.ben, "declare", brawl.tam)


@pytest.mark.parametrize("ruleset", ["brawl", "d20_brawl"])
def test_whoever_was_taken_out_comes_back_to_their_place_in_the_order(request, dice, ruleset):
    brawl, key = request.getfixturevalue(ruleset), new_id()
    brawl.begin(dice)
    before = order(brawl.ben)
    play(brawl.gm, "take_out", brawl.mira)
    for _ in range(2):
        play(brawl.ana, "declare", brawl.mira, key=key)
    assert order(brawl.ben) == before
    assert log(brawl.ben).count("Mira joins the fight") == 1


def test_an_unseen_foe_who_comes_back_in_the_open_is_on_the_rounds_card(brawl, dice):
    brawl.begin(dice, unseen="on")
    play(brawl.gm, "take_out", brawl.goblin)
    start_fight(brawl, {brawl.goblin: 1})
    assert newest(kind="round").text == "Mira (9) · Goblin (5) · Tam (2)"


def test_one_more_of_an_npc_that_was_renamed_in_the_fight_is_a_copy(brawl):
    start_fight(brawl, {brawl.goblin: 1})
    brawl.gm.post("sheet", brawl.goblin, name="Orc")
    start_fight(brawl, {brawl.goblin: 1})
    assert names(brawl.ana) == ["Mira", "Orc", "Orc 1", "Tam"]


def test_no_copy_takes_the_name_of_another_fighter(brawl):
    second = brawl.add_character("Goblin 2", [0] * 4, {}, is_npc=True)
    start_fight(brawl, {brawl.goblin: 2, second: 1})
    assert names(brawl.ana) == ["Goblin 1", "Goblin 2", "Goblin 3", "Mira", "Tam"]


def test_no_copy_takes_the_name_of_a_party_member_who_is_away(brawl):
    recruit = brawl.add_character("Goblin 2", [0] * 4, {})
    play(brawl.gm, "away", recruit)
    start_fight(brawl, {brawl.goblin: 2})
    assert names(brawl.ana) == ["Goblin 1", "Goblin 3", "Mira", "Tam"]
