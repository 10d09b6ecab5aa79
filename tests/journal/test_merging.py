import pytest
from hypothesis import given
from hypothesis import strategies as st

from rolls.journal.merging import MOST_LINES, merge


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
        ("abc", "abcmon", "abcmn", "abcmon", False),
        ("abc", "abCmn", "abCm", "abCmn", False),
    ],
)
def test_two_edits_where_each_letter_is_a_line(base, mine, theirs, merged, has_clash):
    result = merge("\n".join(base), mine="\n".join(mine), theirs="\n".join(theirs))
    assert (result.text, result.has_clash) == ("\n".join(merged), has_clash)


@given(*[st.lists(st.sampled_from([*"abcdefg", ""]), max_size=8)] * 4)
def test_three_editors_lose_no_new_line_and_make_none_up(base, first, second, third):
    page = "\n".join(first)
    for edit in (second, third):
        page = merge("\n".join(base), mine="\n".join(edit), theirs=page).text
    written = {*first, *second, *third}
    assert written - {*base, ""} <= set(page.split("\n")) <= written | {""}


def test_lines_beyond_those_that_are_compared_are_kept_as_one():
    base = "a\n" * (MOST_LINES + 1)
    merged = merge(base, mine=base + "m", theirs=base + "t")
    assert (merged.text, merged.has_clash) == (base + "t\na\nm", True)
