"""Reading a response as a browser would."""

from bs4 import BeautifulSoup, NavigableString, Tag

BLOCK_ELEMENTS = (
    "article aside blockquote br caption dd details dialog div dl dt fieldset figcaption footer form "
    "h1 h2 h3 h4 header legend li main nav ol option p section summary table td th title tr ul"
)


def soup(response):
    return BeautifulSoup(response.getvalue(), "html.parser")


def words(element):
    """Read an element's text, in which blocks stand apart whether or not there is a space between them."""
    return " ".join(_text(element).split())


def _text(node):
    if not isinstance(node, Tag):
        return node if type(node) is NavigableString else ""
    text = "".join(map(_text, node.children))
    return f" {text} " if node.name in BLOCK_ELEMENTS.split() else text
