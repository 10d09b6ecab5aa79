"""Turns HTML, Markdown and what a PDF viewer copies into plain lines."""

import html
import re
import unicodedata
from textwrap import shorten

from django.utils.html import strip_tags

from campaigns.spreadsheets import cells

MAX_BLOCK = 30_000
ATTRIBUTES = {
    name[:3].lower(): name
    for name in ("Strength", "Dexterity", "Constitution", "Intelligence", "Wisdom", "Charisma")
}
ATTRIBUTE = "|".join([*ATTRIBUTES.values(), *ATTRIBUTES])


def pattern(expression: str) -> re.Pattern[str]:
    return re.compile(expression, re.IGNORECASE | re.MULTILINE)


_IS_HTML = pattern(r"</[a-z][a-z1-6]{0,10}>|<(?:p|br ?/?)>")
_LINE_TAG = pattern(r"</?(?:p|br|div|li|tr|h[1-6])\b[^<>]{0,500}>")
# A "<" that opens no well-formed tag is text. Left as it is, it could stall or stop the HTML parser.
_NO_TAG = pattern(
    r"""<(?!/?[a-z][a-z1-6]{0,10}(?:\s[\w-]{1,40}(?:="[^"<>]{0,500}"|=[^"<>\s]{1,500})?){0,20} ?/?>)"""
)
_ENTITY = pattern(r"&#?\w{1,10};")
_PLAIN_CHARACTERS = str.maketrans("−–—‐‒⏤’|•·", "------'   ", "\u00ad\u200b\u2060\ufeff*_`\\")
_LINK = pattern(r"\[([^\[\]]{0,80})\]\([^()]{0,300}\)|\[\[(?:[^\[\]|]{1,80}\|)?([^\[\]]{1,80})\]\]")
# Images, comments and code fences.
_UNSEEN = pattern(r"!\[[^\[\]]{0,200}\]\([^()]{0,300}\)|<!--[^<>]{0,200}-->|^```\S{0,20}$")
# PDF viewers copy the hyphen at a line's end as any of these.
_SOFT_HYPHEN = re.compile("[\u00ad\x02\ufffe](\n?)")
_BROKEN_WORD = re.compile(r"(?<=[A-Za-z]{2}) ?-\n(?=[a-z])")
# A dash before a number is no bullet: it is the wrapped end of "(1d6 - 1)".
_LINE_MARKS = pattern(r"^(?:[>#] ?|- (?!\d{1,3}\))){0,10}(?:[-:= ]{3,200}$)?")


def plain_text(text: str) -> str:
    """Turn HTML into lines of text. In other text, only line ends and soft hyphens change."""
    text = _SOFT_HYPHEN.sub(lambda found: found[1] and "-\n", "\n".join(text.splitlines()))
    if _IS_HTML.search(text):
        spaced = _LINE_TAG.sub("\n", text).replace("</t", " </t")
        lines = _unescaped(strip_tags(_NO_TAG.sub("&lt;", spaced))).splitlines()
        return "\n".join(filter(None, map(str.strip, lines)))
    return text


def _unescaped(text: str) -> str:
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)


def bare_text(text: str) -> str:
    """Drop Markdown's marks and a printer's special characters. Each line stays one line."""
    lines = (_LINK.sub(r"\1\2", _UNSEEN.sub("", _unescaped(line))) for line in text.split("\n"))
    plain = (unicodedata.normalize("NFKC", line).translate(_PLAIN_CHARACTERS) for line in lines)
    return "\n".join(_LINE_MARKS.sub("", one_line(line)) for line in plain)


def one_line(text: str) -> str:
    """Join lines into one, and mend the words that a line's end has split."""
    return " ".join(_BROKEN_WORD.sub("", text).split())


def brief(text: str) -> str:
    return shorten(text[:200], 90, placeholder="…").strip(" ,;.-")


def bare_cell(text: str) -> str:
    """Return a table's cell without its marks. Raise `ValueError` if it is too long."""
    if len(text) > MAX_BLOCK:
        raise ValueError(f"it is longer than {MAX_BLOCK:,} characters")
    bare = bare_text(plain_text(text))
    return "" if cells.is_blank(bare.strip()) else bare
