"""Markdown that a GM or player wrote, as HTML that holds none of their own markup and fetches nothing."""

from collections.abc import Sequence
from typing import Any

from django import template
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt
from markdown_it.token import Token

from .links import linked

register = template.Library()

# This preset escapes HTML and limits nesting. A line break stays one, as people expect of a text box.
_MARKDOWN = MarkdownIt("js-default", {"breaks": True, "maxNesting": 20}).disable("image")


def _text(renderer: Any, tokens: Sequence[Token], place: int, options: Any, env: dict[str, bool]) -> str:
    """A bare address is a link, as in the log's notes, unless it is already inside one."""
    text = tokens[place].content
    return escape(text) if env.get("in_link") else linked(text)


def _link(renderer: Any, tokens: Sequence[Token], place: int, options: Any, env: dict[str, bool]) -> str:
    env["in_link"] = tokens[place].type == "link_open"
    return renderer.renderToken(tokens, place, options, env)


_MARKDOWN.add_render_rule("text", _text)
_MARKDOWN.add_render_rule("link_open", _link)
_MARKDOWN.add_render_rule("link_close", _link)


@register.filter
def prose(text: str) -> SafeString:
    return format_html('<div class="prose" dir="auto">{}</div>', mark_safe(_MARKDOWN.render(text)))
