"""Markdown that a GM or player wrote, as HTML that holds none of their own markup and fetches nothing."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from django import template
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.text import normalize_newlines
from markdown_it import MarkdownIt
from markdown_it.token import Token

from ..pasted import published
from .links import linked

register = template.Library()
register.filter(published)

# In all of a text's tables. Short rows are filled up, so a few lines can make a hundred thousand.
MAX_CELLS = 3000
_TABLE_RULE = re.compile(r"[-:|>\s]+")


def _text(renderer: Any, tokens: Sequence[Token], place: int, options: Any, env: dict[str, bool]) -> str:
    """A bare address is a link, as in the log's notes, unless it is already inside one."""
    text = tokens[place].content
    return escape(text) if env.get("in_link") else linked(text)


def _link(renderer: Any, tokens: Sequence[Token], place: int, options: Any, env: dict[str, bool]) -> str:
    env["in_link"] = tokens[place].type == "link_open"
    return renderer.renderToken(tokens, place, options, env)


def _parser(*without: str) -> MarkdownIt:
    # This preset escapes HTML and limits nesting. A line break stays one, as people expect of a text box.
    parser = MarkdownIt("js-default", {"breaks": True, "maxNesting": 20})
    # References could repeat one long address for megabytes, and would swallow a line like "[Mira]: Run!".
    parser.disable(["image", "reference", *without])
    parser.add_render_rule("text", _text)
    parser.add_render_rule("link_open", _link)
    parser.add_render_rule("link_close", _link)
    return parser


_MARKDOWN, _WITHOUT_TABLES = _parser(), _parser("table")


def _most_cells(text: str) -> int:
    """Count each line from a table's rule to the next empty one as a full row."""
    cells = width = 0
    for line in normalize_newlines(text).split("\n"):
        if not line.strip(" \t"):
            width = 0
        elif _TABLE_RULE.fullmatch(line):
            width = max(width, sum("-" in column for column in line.split("|")))
        cells += width
    return cells


@register.filter
def prose(text: str) -> SafeString:
    """Draw a text that is written for others to read."""
    return private_prose(published(text))


# Boards, cards and recaps draw the same long texts again and again.
@register.filter
@lru_cache(maxsize=128)
def private_prose(text: str) -> SafeString:
    """Draw a text with its comments, for a page that only those who may edit the text can open."""
    parser = _MARKDOWN if _most_cells(text) <= MAX_CELLS else _WITHOUT_TABLES
    return format_html('<div class="prose" dir="auto">{}</div>', mark_safe(parser.render(text)))
