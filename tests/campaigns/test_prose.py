import pytest
from bs4 import BeautifulSoup

from campaigns.templatetags.prose import prose


def elements(text):
    return [each.name for each in BeautifulSoup(prose(text), "html.parser").div.find_all()]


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
