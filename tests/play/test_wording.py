from fractions import Fraction

import pytest

from rolls.wording import percent, whole_percent


@pytest.mark.parametrize(
    ("chance", "whole", "exact"),
    [
        ("0", "0%", "0%"),
        ("1/5120", "<1%", "<0.1%"),
        ("1/512", "<1%", "0.2%"),
        ("1/8", "13%", "12.5%"),
        ("7/16", "44%", "43.8%"),
        ("511/512", ">99%", "99.8%"),
        ("5119/5120", ">99%", ">99.9%"),
        ("1", "100%", "100%"),
    ],
)
def test_a_chance_never_rounds_to_a_certainty(chance, whole, exact):
    assert (whole_percent(Fraction(chance)), percent(Fraction(chance))) == (whole, exact)
