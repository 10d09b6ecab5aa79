"""Renders a user's Markdown as HTML that contains none of the user's own HTML and loads nothing."""

import re
from html import unescape
from itertools import accumulate

import pyromark
from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from campaigns.support.markdown import restricted
from campaigns.support.pasted import published

from .links import ADDRESS, linked

register = template.Library()
register.filter(published)

# A text that exceeds one of these three limits is shown as plain text.
# Cells in all of a text's tables. Short rows are padded, so a few lines can make a hundred thousand cells.
MAX_CELLS = 3000
# Each ">" of a nested quotation makes two tags.
MAX_TAGS = 10_000
# The nesting depth of elements. A browser hangs at a few thousand.
MAX_DEPTH = 50

_PARSER = pyromark.Markdown(options=pyromark.Options.ENABLE_TABLES | pyromark.Options.ENABLE_STRIKETHROUGH)
_TABLE_RULE = re.compile(r"[-:|>\s]+")
# Inside code, the parser shows an entity literally. The zeros tell `_entity`'s entities from a user's own.
_ENTITY_IN_CODE = re.compile(r"&amp;(?=#x0000[0-9A-F]{2};)")
_LINK_CODE_OR_TAG = re.compile(r"(<a .*?</a>|<code.*?</code>|<[^>]*>)", re.DOTALL)


@register.filter
def prose(text: str) -> SafeString:
    """Draw a text that is written for others to read."""
    return private_prose(published(text))


@register.filter
def private_prose(text: str) -> SafeString:
    """Draw a text with its comments, for a page that only those who may edit the text can open."""
    if _most_cells(text) <= MAX_CELLS:
        html = _PARSER.html(restricted(text, _entity))
        if html.count("<") <= MAX_TAGS and _depth(html) <= MAX_DEPTH:
            return format_html('<div class="prose" dir="auto">{}</div>', _finished(html))
    return format_html('<div class="prose as-typed" dir="auto">{}</div>', linked(text))


def _most_cells(text: str) -> int:
    """Estimate the table cells from above: every line from a table's rule to the next blank is a full row."""
    cells = width = 0
    for line in text.splitlines():
        if not line.strip(" \t"):
            width = 0
        elif "|" in line and _TABLE_RULE.fullmatch(line):
            width = max(width, sum("-" in column for column in line.split("|")))
        cells += width
    return cells


def _depth(html: str) -> int:
    steps = (-1 if closes else 1 for closes in re.findall(r"<(?![bh]r )(/?)", html))
    return max(accumulate(steps), default=0)


def _entity(character: str) -> str:
    return f"&#x{ord(character):06X};"


def _finished(html: str) -> SafeString:
    """Link bare addresses, as in the log's notes, and align cells in a way that needs no inline style."""
    # The Content Security Policy would block the style attribute.
    html = re.sub(r'(<t[hd]) style="text-align: ', r'\1 align="', _ENTITY_IN_CODE.sub("&", html))
    pieces = _LINK_CODE_OR_TAG.split(html)
    pieces[::2] = [linked(unescape(text)) if ADDRESS.search(text) else text for text in pieces[::2]]
    return mark_safe("".join(pieces))
