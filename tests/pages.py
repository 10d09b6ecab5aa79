"""Reading a response as a browser would."""

from bs4 import BeautifulSoup, NavigableString, Tag

from config.template_loader import BLOCK_ELEMENTS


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
