"""Health follows from the damage and healing that are not voided."""

import pytest

from campaigns.models import Character, new_id
from tests.fights.brawl import health
from tests.moves import fresh, log, newest, play, refused, tap, text


def change(person, character, amount, **data):
    play(person, "change_health", character, amount=amount, **data)
    return newest(kind="health")


def test_it_is_held_between_nothing_and_full_after_each_change_in_order(brawl):
    first = change(brawl.ana, brawl.mira, 5)
    change(brawl.ana, brawl.mira, 9, heal="on")
    assert health(brawl.mira) == 12
    change(brawl.gm, brawl.mira, 40)
    assert (health(brawl.mira), "Mira is down" in log(brawl.ben)) == (0, True)
    healing = change(brawl.gm, brawl.mira, 3, heal="on")
    play(brawl.ana, "take_back_health", first)
    assert health(brawl.mira) == 3
    assert tap(brawl.ana, "take_back_health", healing).status_code == 403
    for _ in range(2):
        play(brawl.gm, "take_back_health", healing)
    assert fresh(brawl.mira).is_down


def test_armour_counts_as_it_was_at_the_time(brawl):
    slip = change(brawl.gm, brawl.mira, 2)
    change(brawl.gm, brawl.mira, 4, through_armour="on")
    Character.objects.update(armour=4)
    play(brawl.gm, "take_back_health", slip)
    assert health(brawl.mira) == 9


def test_a_repeat_wounds_once_and_bad_amounts_not_at_all(brawl):
    key = new_id()
    for _ in range(2):
        change(brawl.ana, brawl.mira, 2, key=key)
    for amount in ("", "0", "-3", "x", "10000"):
        assert tap(brawl.ana, "change_health", brawl.mira, amount=amount).status_code == 422
    assert health(brawl.mira) == 10


@pytest.mark.parametrize(("lost", "shape"), [(0, "unhurt"), (3, "hurt"), (4, "badly hurt"), (8, "down")])
def test_what_others_are_told(lost, shape):
    assert Character(health=8, health_lost=lost).shape == shape


def test_the_gms_word_holds_until_the_next_wound_or_healing(brawl):
    play(brawl.gm, "mark_down", brawl.guard)
    assert (fresh(brawl.guard).is_down, "Guard" in log(brawl.ana)) == (True, False)
    play(brawl.gm, "change_health", brawl.guard, fully="on")
    assert not fresh(brawl.guard).is_down
    change(brawl.gm, brawl.tam, 8)
    play(brawl.gm, "mark_down", brawl.tam, up="on")
    assert (health(brawl.tam), brawl.tam.is_down) == (0, False)
    change(brawl.gm, brawl.tam, 1)
    assert fresh(brawl.tam).is_down


def test_one_tap_heals_the_party_and_can_be_taken_back(brawl):
    assert "Heal the party" not in text(brawl.gm.get("table"))
    for character in (brawl.mira, brawl.tam):
        change(brawl.gm, character, 8)
    play(brawl.gm, "heal_party")
    assert (health(brawl.mira), health(brawl.tam)) == (12, 8)
    refused(brawl.gm, "heal_party")
    play(brawl.gm, "take_back_health", newest(kind="health"))
    assert (health(brawl.mira), health(brawl.tam)) == (4, 0)
