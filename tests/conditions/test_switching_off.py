"""The GM leaves a condition's modifier out of one roll."""

import pytest

from campaigns.models import Character
from tests.conditions.giving import BLESSING, give, names
from tests.moves import call, faces, modifiers, newest, play, result, roll, text


@pytest.fixture(params=["brawl", "d20_brawl"])
def either(request):
    return request.getfixturevalue(request.param)


def test_a_check_is_rolled_without_it(either):
    give(either, either.mira, **BLESSING)
    check = roll(either, either.gm, either.mira, "Sword", ignored="blessed")
    assert (result(check).extra_dice, modifiers(check)["Blessed"]) == ((), "switched off by the GM")
    assert names(either.mira) == ["blessed"]


def test_a_call_is_answered_without_it(either):
    give(either, either.mira, words="Cursed", modifier="-2", applies_to="checks")
    asked = call(either, "Climb", either.mira, target=11, ignored="cursed")
    assert modifiers(play(either.ana, "answer", asked, either.mira))["Cursed"] == "switched off by the GM"


def test_a_player_cannot_switch_it_off(either):
    give(either, either.mira, words="Cursed", modifier="-2", applies_to="checks")
    assert modifiers(roll(either, either.ana, either.mira, "Climb", ignored="cursed"))["Cursed"] == -2


def test_a_correction_takes_it_off_and_puts_it_back_after_it_has_ended(either):
    give(either, either.mira, words="Cursed", modifier="-2", applies_to="checks")
    check = roll(either, either.ana, either.mira, "Climb")
    total, rolled = result(check).total, faces(check)
    Character.objects.update(conditions=[])
    assert "switch off for this roll Cursed" in text(either.gm.get("correct", check))
    play(either.gm, "correct", check, ignored="cursed", all_fields="on")
    assert (result(check).total, faces(check)) == (total + 2, rolled)
    play(either.gm, "correct", check, all_fields="on")
    assert result(check).total == total


def test_one_of_the_rulesets_loses_its_effect_and_its_modifier_in_one_line(d20_brawl):
    give(d20_brawl, d20_brawl.mira, pick="poisoned", modifier="-2", applies_to="checks")
    check = roll(d20_brawl, d20_brawl.gm, d20_brawl.mira, "Climb", ignored="poisoned")
    assert [each.value for each in result(check).modifiers if each.label == "Poisoned"] == [0]


@pytest.mark.parametrize(("ignored", "total"), [([], 7), (["raging"], 3)])
def test_damage_is_rolled_without_it(either, dice, ignored, total):
    give(either, either.mira, words="Raging", modifier="1d4+2", applies_to="damage")
    dice(3, *([] if ignored else [2]))
    play(either.gm, "damage", either.mira, either.sabre, ignored=ignored)
    assert result(newest(kind="damage")).total == total
