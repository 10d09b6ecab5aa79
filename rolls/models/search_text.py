"""Folds text for searching, so that case, accents and typographer's punctuation make no difference.

`Entry.search_text` stores the result. A change here needs a migration that fills that column again.
"""

import unicodedata
from collections.abc import Iterable
from functools import cache

from campaigns.support.names import folded
from campaigns.support.pasted import published

SEARCHED_FIELDS = ("who", "what", "text", "words")
# What people type for the letters and signs that Unicode's normal forms leave alone.
_TYPED_AS = {
    "'": "‘’‚‛ʼʻ`′",
    '"': "“”„‟«»",
    "-": "‐‒–—−",
    "ae": "æ",
    "d": "đð",
    "h": "ħ",
    "i": "ı",
    "l": "ł",
    "o": "ø",
    "oe": "œ",
    "th": "þ",
    "": "".join(map(chr, [*range(0x300, 0x370), 0xFE0E, 0xFE0F])),
}
_PLAIN = str.maketrans({sign: typed for typed, signs in _TYPED_AS.items() for sign in signs})


def search_texts(entries: Iterable[Iterable[str]]) -> list[str]:
    """Return the `search_text` of each entry, given the values of its `SEARCHED_FIELDS`.

    Tabs part the fields. A search never has a tab, so no phrase is found across two fields.
    """
    # Names and titles repeat from entry to entry.
    searchable = cache(lambda text: plain(published(text)))
    return ["\t".join(searchable(text) for text in fields if text) for fields in entries]


def plain(text: str) -> str:
    """Return the text on one line, without case, accents or typographer's punctuation."""
    return " ".join(filter(None, map(_plain_word, text.split())))


def _plain_word(word: str) -> str:
    if word.isascii() and word.isprintable():
        return word.lower()
    # Some keyboards have an acute accent where others have an apostrophe.
    apart = unicodedata.normalize("NFD", folded(word.replace("\N{ACUTE ACCENT}", "'")))
    return unicodedata.normalize("NFC", apart.translate(_PLAIN))
