"""A weapon's formula at the table, and saved rolls as extras on its damage."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.models import Weapon
from rolls.log.record import Record
from rolls.models import SavedRoll
from tests.moves import fresh, newest, play, refused, tap, text
from tests.pages import soup, words


def arm(brawl, **values):
    Weapon.objects.filter(pk=brawl.sabre.pk).update(**values)


def result_of(entry):
    return Record.load(entry.record).result


def hit_goblin(brawl, dice, *faces):
    brawl.begin(dice)
    dice(*faces)
    return brawl.attack(brawl.mira, brawl.goblin)


def offer(brawl):
    return soup(brawl.ana.get("table")).select_one(".offer")


@pytest.fixture
def sneak(brawl):
    return SavedRoll.objects.create(character=brawl.mira, formula="2d6+1", label="Sneak attack")


def test_an_attribute_counts_as_it_stands_at_the_roll(brawl, dice):
    arm(brawl, formula="3d6kh2+1d4+Strength")
    hit = hit_goblin(brawl, dice, 6, 6)
    mira = fresh(brawl.mira)
    mira.scores[brawl.campaign.attributes.get(name="Strength").pk] = 4
    mira.save()
    assert "Sabre damage 3d6kh2+1d4+4" in words(offer(brawl))
    dice(1, 5, 6, 3)
    result = result_of(brawl.damage(hit))
    assert (result.total, list(map(str, result.modifiers))) == (5 + 6 + 3 + 4, ["Strength +4"])


def test_flat_damage_rolls_nothing(brawl, dice):
    arm(brawl, formula="2")
    result = result_of(brawl.damage(hit_goblin(brawl, dice, 6, 6)))
    assert (result.total, result.dice) == (2, ())


def test_an_attack_adds_its_own_bonus_to_hit(brawl, dice):
    arm(brawl, to_hit=2)
    result = result_of(hit_goblin(brawl, dice, 3, 3))
    assert result.total == 6 + 5 + 2 and "Sabre +2" in map(str, result.modifiers)


@pytest.mark.parametrize("values", [{"effect": "heal"}, {"formula": ""}])
def test_only_an_attack_with_a_formula_rolls_damage(brawl, values):
    arm(brawl, **values)
    assert "no attack that does damage" in refused(brawl.ana, "damage", brawl.mira, brawl.sabre)


def test_only_saved_sums_of_damage_dice_are_offered(brawl, dice, sneak):
    for formula in ("1d20+5", "4d6dl1", "3d6!", "2x1d6", "1d8-1d4", "1d4"):
        SavedRoll.objects.create(character=brawl.mira, formula=formula)
    hit_goblin(brawl, dice, 6, 6)
    assert [words(each) for each in offer(brawl).select(".chip")] == ["Sneak attack +2d6+1", "+1d4"]


def test_an_extra_is_added_under_its_label(brawl, dice, sneak):
    hit = hit_goblin(brawl, dice, 6, 6)
    dice(1, 2, 3)
    result = result_of(brawl.damage(hit, extras=sneak.pk))
    assert result.total == 7 and list(map(str, result.extra_dice)) == ["Sneak attack +2d6"]
    assert "Sneak attack +2d6" in map(words, soup(brawl.ben.get("log")).select("summary .tag"))


def test_a_fluke_takes_an_extras_top_faces(brawl, dice, sneak):
    assert result_of(brawl.damage(hit_goblin(brawl, dice, 8, 8), extras=sneak.pk)).total == 6 + 13


def test_a_ticked_extra_stays_ticked_in_the_options(brawl, dice, sneak):
    hit = hit_goblin(brawl, dice, 6, 6)
    page = soup(brawl.ana.get("damage", brawl.mira, brawl.sabre, hit, extras=sneak.pk))
    assert page.select_one("[name=extras][checked]")["value"] == sneak.pk


def test_an_extra_that_was_forgotten_meanwhile_rolls_nothing(brawl, dice, sneak):
    hit = hit_goblin(brawl, dice, 6, 6)
    SavedRoll.objects.all().delete()
    response = tap(brawl.ana, "damage", brawl.mira, brawl.sabre, hit, extras=sneak.pk)
    assert "retired or deleted" in text(response) and newest() == hit


def test_damage_without_a_hit_takes_extras_too(brawl, dice, sneak):
    dice(1, 2, 3)
    assert result_of(play(brawl.ana, "damage", brawl.mira, brawl.sabre, extras=sneak.pk)).total == 7


def test_having_no_saved_rolls_costs_no_query(brawl, dice):
    hit_goblin(brawl, dice, 6, 6)
    with CaptureQueriesContext(connection) as queries:
        assert offer(brawl)
    assert not [each for each in queries if each["sql"].startswith('SELECT "rolls_savedroll"')]
