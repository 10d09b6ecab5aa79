import pytest
from hypothesis import given
from hypothesis import strategies as st

from rolls.journal.merging import merge


@pytest.mark.parametrize(
    ("base", "mine", "theirs", "merged", "has_clash"),
    [
        ("abc", "Abc", "aBc", "ABc", False),
        ("abc", "ABc", "aBC", "ABC", False),
        ("abc", "abcm", "abct", "abctm", False),
        ("abc", "bc", "abcd", "bcd", False),
        ("abc", "ambc", "aBc", "amBc", False),
        ("", "m", "t", "tm", False),
        ("abc", "amc", "atc", "atmc", True),
        ("abc", "ac", "atc", "atc", True),
        ("abc", "amc", "", "m", True),
        # The same save again, after a lost reply.
        ("abc", "abcm", "abctm", "abctm", False),
        ("abc", "amc", "atmc", "atmc", True),
    ],
)
def test_two_edits_where_each_letter_is_a_line(base, mine, theirs, merged, has_clash):
    result = merge("\n".join(base), mine="\n".join(mine), theirs="\n".join(theirs))
    assert (result.text, result.has_clash) == ("\n".join(merged), has_clash)


@given(*[st.lists(st.sampled_from([*"abcdefg", ""]), max_size=8)] * 3)
def test_no_new_line_is_lost_and_none_is_made_up(base, mine, theirs):
    merged = merge("\n".join(base), mine="\n".join(mine), theirs="\n".join(theirs)).text.split("\n")
    assert {*mine, *theirs} - {*base, ""} <= set(merged) <= {*mine, *theirs, ""}
