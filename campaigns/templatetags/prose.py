"""Markdown that a GM or player wrote, as HTML that holds none of their own markup and fetches nothing."""

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt

register = template.Library()

# This preset escapes HTML and limits nesting. A line break stays one, as people expect of a text box.
_MARKDOWN = MarkdownIt("js-default", {"breaks": True, "maxNesting": 20}).disable("image")


@register.filter
def prose(text: str) -> SafeString:
    return format_html('<div class="prose" dir="auto">{}</div>', mark_safe(_MARKDOWN.render(text)))
