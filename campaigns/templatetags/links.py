"""Links in plain text.

Django's `urlize` won't do: it turns "&region=" in an address into "®ion=", and drops the full stop of "(…)."
"""

import re

from django import template
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe

register = template.Library()

_LETTER = r"""[^\s<>"“”()]"""
_BRACKETED = rf"\({_LETTER}*\)"
# An address may contain matched brackets. Punctuation at its end belongs to the sentence.
# Naming an address's possible first letters halves the time that a long text takes.
ADDRESS = re.compile(
    rf"(?=[hw])(\b(?:https?://|www\.)(?:{_LETTER}|{_BRACKETED})*(?:[\w/=#-]|{_BRACKETED}))", re.IGNORECASE
)


@register.filter
def linked(text: str) -> SafeString:
    pieces = enumerate(ADDRESS.split(text))
    return mark_safe("".join(_link(piece) if place % 2 else escape(piece) for place, piece in pieces))


def _link(address: str) -> SafeString:
    scheme = "https://" if address.lower().startswith("www.") else ""
    return format_html('<a href="{}{}" rel="nofollow">{}</a>', scheme, address, address)
