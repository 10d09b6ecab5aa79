"""Markdown that tries for markup or a link of its own, and the check that it got none."""

from hypothesis import strategies

_TRIES = [
    *("[a](javascript:alert(1))", "[a]( JavaScript:a)", "[a](java&#115;cript:a)", "[a](<data:text/html,a>)"),
    *("<javascript:a>", "[a]: javascript:a", "[a]", "![a](https://a.test/a.png)", "<img src=a onerror=a>"),
    *(
        "<https://a.test",
        "https://a.test",
        "www.a",
        "](javascript:a)",
        '[a](https://a.test "a")',
        "&#x00003C;b>",
    ),
    *("%%a%%", "```", "|a|\n|-|\n", "\n\n", "    ", "- ", *"\\`![]<>()*_&\n\r "),
]
FRAGMENTS = strategies.lists(strategies.sampled_from(_TRIES), max_size=12).map("".join)
_ELEMENTS = {
    *("p", "br", "hr", "em", "strong", "del", "a", "code", "pre", "blockquote", "ul", "ol", "li", "h1", "h2"),
    *("table", "thead", "tbody", "tr", "th", "td"),
}


def assert_harmless(page):
    for element in page.find_all():
        assert element.name in _ELEMENTS
        assert element.attrs.keys() <= {"href", "rel", "title", "class"}
        assert element.get("href", "https://").startswith("https://")
