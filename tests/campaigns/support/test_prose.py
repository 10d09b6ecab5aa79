import pytest
from bs4 import BeautifulSoup
from hypothesis import given

from campaigns.templatetags.prose import private_prose, prose
from tests.hostile_markdown import FRAGMENTS, assert_harmless


def drawn(text):
    return BeautifulSoup(prose(text), "html.parser").div


def elements(text):
    return [each.name for each in drawn(text).find_all()]


def test_markdown_is_drawn():
    assert elements("A **door**\nand a [map](https://example.org)\n\n- one") == [
        *("p", "strong", "br", "a", "ul", "li")
    ]


@pytest.mark.parametrize(
    "text", ["<script>alert(1)</script>", "<img src=x onerror=alert(1)>", "[go](javascript:alert(1))"]
)
def test_markup_stays_text(text):
    assert elements(text) == ["p"]


def test_an_image_is_never_fetched():
    assert "img" not in elements("![map](https://example.org/map.png)")


def test_a_bare_address_is_one_link_unless_it_is_code():
    text = "See https://a.test/?x=1&region=2. [www.b.test](https://c.test) `https://d.test` www.e.test <b>"
    page = BeautifulSoup(prose(text), "html.parser")
    addresses = ["https://a.test/?x=1&region=2", "https://c.test", "https://www.e.test"]
    assert ([link["href"] for link in page("a")], page.b) == (addresses, None)


def test_a_long_table_is_drawn():
    assert elements("|d100|Find|\n|-|-|\n" + "|1|A key|\n" * 1000).count("td") == 2000


@pytest.mark.parametrize("line_start", ["", "> ", "  "])
@pytest.mark.parametrize("line_end", ["\n", "\r"])
def test_a_tables_missing_cells_cannot_swell_a_text(line_start, line_end):
    text = "".join(line_start + line + line_end for line in ["|a" * 100, "|-" * 100, *"a" * 100])
    assert len(prose(text)) < 5 * len(text)


def test_a_line_that_looks_like_a_reference_stays_text():
    assert "[Mira]: Run!" in prose("[Mira]: Run!\n\n[Mira] runs.")


@pytest.mark.parametrize(
    "text",
    [
        "2d6*10 and 1d4*5",
        "(1d4+1)*10 and (1d6+1)*5",
        "2*level and 3*level, STR*2 and DEX*3, d%*2 and d%*3",
        "Habileté*2 and Сила*3, 2*Égo and 3*Égo",
        "src/__init__/x",
        "~5~ gold",
    ],
)
def test_arithmetic_and_paths_are_no_emphasis(text):
    assert (elements(text), drawn(text).p.text) == (["p"], text)


def test_emphasis_may_hold_arithmetic_and_numbers():
    page = drawn("*2d6*10* and **3**d6, un*believ*able ~~4~~")
    assert [each.text for each in page.p.find_all()] == ["2d6*10", "3", "believ", "4"]


@pytest.mark.parametrize("address", ["https://a.test/__init__/x", "https://a.test/*/a*b*c/_d_/~e/f_g"])
@pytest.mark.parametrize("written", ["{}", "<{}>", "[{0}]({0})", "**{}**", "_See {}_"])
def test_an_address_keeps_its_marks(address, written):
    [link] = drawn(written.format(address))("a")
    assert (link["href"], link.text) == (address, address)


@pytest.mark.parametrize("written", ["`{}`", "```\n{}\n```", "    {}"])
def test_code_is_shown_as_it_was_written(written):
    code = "<b> 2*3 a[0](x) [a]: ![b] ~ /__init__ &#42; &lt;"
    assert drawn(written.format(code)).code.text.strip() == code


@pytest.mark.parametrize("depth", [10, 24])
def test_nothing_is_lost_in_or_after_a_deep_list(depth):
    text = "".join(f"{'  ' * level}- {level}\n" for level in range(depth)) + "\nAfter"
    assert drawn(text).text.split() == [*map(str, range(depth)), "After"]


def test_a_table_is_aligned_without_an_inline_style():
    cells = drawn("|a|b|c|\n|-|:-:|-:|\n|1|2|3|")(["th", "td"])
    assert [cell.attrs for cell in cells] == [{}, {"align": "center"}, {"align": "right"}] * 2


@pytest.mark.parametrize("unit", [">>>>>>>>>a\n\n", "> - > - > - a\n\n"])
def test_a_text_that_would_swell_is_shown_as_it_was_typed(unit):
    text = f"{unit}\n" * (10_000 // (len(unit) + 1)) + "\n\n<b>"
    assert (elements(text), drawn(text).text) == ([], text)


@pytest.mark.parametrize("text", [">" * 100 + "a", "- " * 100 + "a", "*a " * 100 + "a* " * 100])
def test_a_text_that_is_too_deep_for_a_browser_is_shown_as_it_was_typed(text):
    assert (elements(text), drawn(text).text) == ([], text)


def test_line_breaks_and_rules_add_no_depth():
    assert elements("a\nb\n***\n" * 100) == ["p", "br", "hr"] * 100


def test_only_a_private_text_keeps_its_comments():
    assert ("mimic" in prose("A door %%mimic%%"), "mimic" in private_prose("A door %%mimic%%")) == (
        False,
        True,
    )


@given(FRAGMENTS)
def test_no_text_makes_markup_of_its_own(text):
    assert_harmless(drawn(text))
