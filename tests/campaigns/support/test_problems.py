import pytest

from campaigns.support.problems import quoted


@pytest.mark.parametrize(
    "name",
    [
        "Acte\N{NO-BREAK SPACE}II",
        "山田\N{IDEOGRAPHIC SPACE}花子",
        "Lab 👩\N{ZERO WIDTH JOINER}🔬",
        "جنگل\N{ZERO WIDTH NON-JOINER}ها",
    ],
)
def test_a_name_is_quoted_as_it_was_written(name):
    assert quoted(name) == f"“{name}”"


@pytest.mark.parametrize("control", ["\x1b", "\n", "\x9b", "\N{RIGHT-TO-LEFT OVERRIDE}"])
def test_a_control_character_never_reaches_the_terminal(control):
    assert quoted(f"a{control}b") == "“a\N{REPLACEMENT CHARACTER}b”"
