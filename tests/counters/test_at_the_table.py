"""Counting up and down at the table, and resting."""

import pytest

from campaigns.models import Campaign, Character, new_id
from campaigns.sheets.counter_services import edit_counter
from campaigns.support.edits import Edits
from tests.counters.sheets import ARROWS, GOLD, KI, SLOTS, give, numbers
from tests.fights.brawl import Brawl, health
from tests.moves import fresh, log, missed, newest, play, refused, roll, start_fight, tap, text


@pytest.fixture
def group(db):
    group = Brawl("d20")
    give(group.mira, ARROWS, GOLD, KI, SLOTS)
    return group


def step(person, character, counter, **data):
    return play(person, "step_counter", character, counter.key, **data)


def test_a_tap_counts_once_even_if_it_is_sent_again_or_the_sheets_are_locked(group):
    Campaign.objects.update(sheets_locked=True)
    key = new_id()
    for _ in range(2):
        step(group.ana, group.mira, ARROWS, take="on", key=key)
    step(group.gm, group.mira, GOLD)
    assert numbers(group.mira) == [11, 151, 0, 1]
    assert "Arrows 11/20" in text(group.ana.get("table"))
    assert "Arrows 12 → 11" in log(group.ana)


def test_a_large_amount_stops_at_full_and_never_goes_below_nothing(group):
    change = (group.ana, "change_counter", group.mira)
    play(*change, GOLD.key, number=25_000)
    play(*change, ARROWS.key, number=50)
    assert "the full number" in refused(*change, ARROWS.key, number=1)
    assert "only 1 left" in refused(*change, SLOTS.key, number=2, take="on")
    assert "none left" in refused(*change, KI.key, number=1, take="on")
    assert tap(*change, GOLD.key, number="2d6").status_code == 422
    assert numbers(group.mira) == [20, 25_150, 0, 1]


def test_a_counter_that_is_gone_changes_no_other(group):
    give(group.mira, GOLD)
    assert "renamed or deleted" in refused(group.ana, "step_counter", group.mira, ARROWS.key)
    assert numbers(group.mira) == [150]


def test_other_players_learn_nothing_of_a_counter(group):
    give(group.goblin, ARROWS)
    start = roll(group, group.ben, group.tam, "Spot")
    step(group.ana, group.mira, ARROWS)
    step(group.gm, group.goblin, ARROWS)
    assert [name for name, data in missed(group.ben, start) if "Arrows" in data or "Mira" in data] == []
    assert "Goblin" not in log(group.ana)
    play(group.gm, "rest")
    pages = [group.ben.get(name) for name in ("table", "party", "history", "characters")]
    assert [name for name in ("Arrows", "Spell slots") for page in pages if name in page.text] == []


def test_each_copy_of_an_npc_counts_for_itself(group):
    give(group.goblin, ARROWS)
    start_fight(group, {group.goblin: 2})
    first, second = Character.objects.filter(is_copy=True)
    step(group.gm, first, ARROWS, take="on")
    assert [numbers(each) for each in (first, second, group.goblin)] == [[11], [12], [12]]


def test_a_short_rest_refills_its_own_counters_and_heals_nobody(group):
    play(group.gm, "change_health", group.mira, amount=5)
    play(group.gm, "rest", short="on")
    assert (numbers(group.mira), health(group.mira)) == ([12, 150, 2, 1], 7)
    assert "The party takes a short rest" in log(group.ben)
    refused(group.gm, "rest", short="on")


def test_a_long_rest_refills_both_kinds_and_heals_the_party_alone(group):
    give(group.goblin, KI)
    play(group.gm, "change_health", group.mira, amount=5)
    Character.objects.filter(pk=group.tam.pk).update(temporary_health=4)
    assert "It restores the health of Mira and Tam. It refills counters of Mira." in text(
        group.gm.get("rest")
    )
    play(group.gm, "rest", long="on")
    assert (numbers(group.mira), health(group.mira)) == ([12, 150, 2, 3], 12)
    assert (fresh(group.tam).temporary_health, numbers(group.goblin)) == (0, [0])


def test_the_dead_gain_nothing_from_a_rest(group):
    Character.objects.filter(pk=group.mira.pk).update(mark="dead")
    refused(group.gm, "rest")


def test_a_rest_is_offered_only_while_it_would_change_something(group):
    assert "Rest the party" in text(group.gm.get("table"))
    play(group.gm, "rest")
    assert "Rest the party" not in text(group.gm.get("table"))


def test_a_rest_is_taken_back_and_put_back_without_losing_what_was_spent_since(group):
    rest = play(group.gm, "rest")
    for counter in (KI, SLOTS):
        step(group.ana, group.mira, counter, take="on")
    for move, expected in [("take_back_health", [12, 150, 0, 0]), ("put_back_health", [12, 150, 1, 2])]:
        for _ in range(2):
            play(group.gm, move, rest)
            assert numbers(group.mira) == expected


def test_a_rest_is_no_move_of_a_challenge(group):
    play(group.gm, "rest")
    assert tap(group.gm, "take_back", newest(kind="health")).status_code == 404


def test_a_rest_that_is_taken_back_leaves_what_a_later_rest_refills(group):
    short, long = play(group.gm, "rest", short="on"), play(group.gm, "rest")
    for move, rest, ki_and_slots in [
        ("take_back_health", short, [2, 3]),
        ("take_back_health", long, [0, 1]),
        ("put_back_health", long, [2, 3]),
        ("put_back_health", short, [2, 3]),
        ("take_back_health", long, [2, 1]),
        ("take_back_health", short, [0, 1]),
    ]:
        play(group.gm, move, rest)
        assert numbers(group.mira)[2:] == ki_and_slots


def test_a_rest_is_taken_back_from_a_counter_that_has_been_renamed(group):
    rest = play(group.gm, "rest")
    edits = Edits({"name": "Focus"}, {"name": KI.name})
    edit_counter(by=group.gm.member, character=group.mira, key=KI.key, edits=edits)
    play(group.gm, "take_back_health", rest)
    assert numbers(group.mira) == [12, 150, 0, 1]


def test_a_long_rest_heals_earlier_damage_that_is_put_back_afterwards(group):
    wound = play(group.gm, "change_health", group.tam, amount=5)
    play(group.gm, "take_back_health", wound)
    rest = play(group.gm, "rest")
    play(group.gm, "put_back_health", wound)
    assert health(group.tam) == 8
    play(group.gm, "take_back_health", rest)
    assert health(group.tam) == 3
