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
