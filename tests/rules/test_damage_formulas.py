"""Reading a weapon's damage."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rolls.rules.notation.damage import DamageDice, read_damage


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("", ""),
        (" D8 + Dex + 1W6 ", "1d8+Dex+1d6"),
        ("4d6dl1 − 1", "4d6kh3-1"),
        ("2d6kh2", "2d6"),
        ("Str+1d8", "1d8+Str"),
        ("Str", "0+Str"),
        ("1", "1"),
        ("1d4-Spell power", "1d4-[Spell power]"),
        ("1d4+Will+Ловкость", "1d4+Will+Ловкость"),
        ("1d66", "1d66"),
    ],
)
def test_it_is_written_in_its_usual_spelling(typed, written):
    assert read_damage(typed).written() == written


def test_its_parts():
    formula = read_damage("3d6kh2+2-Str+1d4-5")
    assert formula.dice == [DamageDice(3, 6, 2), DamageDice(1, 4)]
    assert (formula.bonus, formula.names) == (-3, [(-1, "Str")])


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("1d8-1d4", "not taken off"),
        ("1d8+2d6kh1", "Only the first dice"),
        ("2d6kl1", "adds up its dice"),
        ("2d6!", "adds up its dice"),
        ("4dF", "adds up its dice"),
        ("2d6*2", "Can’t read “\\*2”"),
        ("1d8 fire", "Can’t read “fire”"),
        ("1d8+", "Something is missing"),
        ("30d6+11d6", "at most 40 dice"),
        ("1d101", "at most 100 sides"),
        ("1d6+100", "at most 99"),
        ("1" + "+1" * 8, "at most 8 parts"),
    ],
)
def test_what_is_no_damage_is_refused(typed, reason):
    with pytest.raises(ValueError, match=reason):
        read_damage(typed)


@given(st.lists(st.sampled_from([*"dF6 +-[]é;", "Str"]), min_size=1, max_size=6).map("".join))
def test_any_name_of_an_attribute_comes_back(name):
    assert read_damage(read_damage("1d8+X+2").written(lambda _: name)).names == [(1, name)]
