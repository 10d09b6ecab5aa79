"""Health follows from the damage and healing that are not voided."""

import pytest

from campaigns.models import Character, new_id
from campaigns.support.writing import writing
from rolls.health import services
from rolls.play.visit import Visit
from rolls.rules.values import IllegalMove
from tests.fights.brawl import health, marked
from tests.moves import fresh, log, missed, newest, play, refused, roll, tap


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
    assert (health(brawl.tam), brawl.tam.is_down) == (1, False)
    change(brawl.gm, brawl.tam, 1)
    assert fresh(brawl.tam).is_down


def test_one_tap_heals_the_party_and_can_be_taken_back(brawl):
    for character in (brawl.mira, brawl.tam):
        change(brawl.gm, character, 8)
    play(brawl.gm, "rest", long="on")
    assert (health(brawl.mira), health(brawl.tam)) == (12, 8)
    refused(brawl.gm, "rest", long="on")
    play(brawl.gm, "take_back_health", newest(kind="health"))
    assert (health(brawl.mira), health(brawl.tam)) == (4, 0)


def test_of_two_wounds_the_one_that_was_taken_back_is_put_back_once(brawl):
    change(brawl.ana, brawl.mira, 2)
    second = change(brawl.ana, brawl.mira, 5)
    taken_back = play(brawl.ana, "take_back_health", second)
    assert tap(brawl.ana, "put_back_health", second).status_code == 403
    for _ in range(2):
        play(brawl.gm, "put_back_health", second)
        assert health(brawl.mira) == 5
    [card] = [data for name, data in missed(brawl.ben, taken_back) if name == "redraw"]
    assert ("takes 5 damage" in card, "voided" in card) == (True, False)


def test_a_rest_is_put_back_before_the_wounds_that_followed_it(brawl):
    for character in (brawl.mira, brawl.tam):
        change(brawl.gm, character, 6)
    rest = play(brawl.gm, "rest", long="on")
    change(brawl.gm, brawl.tam, 3)
    play(brawl.gm, "take_back_health", rest)
    assert (health(brawl.mira), health(brawl.tam)) == (6, 0)
    play(brawl.gm, "put_back_health", rest)
    assert (health(brawl.mira), health(brawl.tam), brawl.tam.is_down) == (12, 5, False)


def test_healing_that_is_put_back_gives_back_no_action_that_had_passed(brawl, dice):
    brawl.begin(dice, mira=(9, 1), tam=7)
    change(brawl.gm, brawl.tam, 8)
    brawl.finish(brawl.mira, 9)
    brawl.finish(brawl.goblin, 5)
    change(brawl.gm, brawl.tam, 4, heal="on")
    healing = newest(kind="health")
    play(brawl.gm, "take_back_health", healing)
    play(brawl.gm, "put_back_health", healing)
    assert (health(brawl.tam), marked(brawl.ben)) == (4, ["Mira"])


def test_a_voided_roll_is_not_put_back_as_if_it_were_typed_damage(brawl):
    play(brawl.gm, "void", voided := roll(brawl, brawl.ana, brawl.mira, "Spot"))
    assert tap(brawl.gm, "put_back_health", voided).status_code == 404


def test_temporary_health_is_lost_first_and_is_shown_only_with_the_numbers(brawl):
    change(brawl.ana, brawl.mira, 5, temporary="on")
    change(brawl.gm, brawl.mira, 3)
    assert (health(brawl.mira), brawl.mira.temporary_health, brawl.mira.shape) == (12, 2, "unhurt")
    shown = ["2 temporary health" in each.get("table").text for each in (brawl.gm, brawl.ana, brawl.ben)]
    assert shown == [True, True, False]


def test_a_roll_counts_from_when_it_landed_and_its_share_can_change(brawl):
    visit, mira = Visit(brawl.gm.member), brawl.mira
    potion, fire = (roll(brawl, brawl.ana, mira, "Spot") for _ in range(2))
    with writing(brawl.campaign):
        services.land(visit, fire, mira, sort="damage", amount=9, share="half")
        services.land(visit, potion, mira, sort="healing", amount=2)
        assert health(mira) == 11
        services.set_share(visit, fire, mira, "all")
        assert health(mira) == 6
        with pytest.raises(IllegalMove, match="already been applied"):
            services.land(visit, fire, mira, sort="damage", amount=9)
        services.lift(visit, potion, mira)
    assert health(mira) == 4
