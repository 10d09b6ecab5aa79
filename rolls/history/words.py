"""Text as search compares it, and the keys by which the index finds it.

Stored passages depend on all of this. After a change here, add a migration: any will have them written again.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from hashlib import blake2b
from itertools import combinations
from zlib import crc32

from campaigns.names import folded

_LONGEST_PIECE = 4
# So many of a text's commonest words are compared, each with each.
_COMMONEST = 48
# Capitals are left to `mark`.
_WORD = re.compile(r"[^\WA-Z]{2,}")
# What Unicode doesn't reduce to the letter or sign that people type for it.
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
_PHRASE_OR_WORD = re.compile(r'"([^"]+)"|(\S+)')
_HEX_AS_CAPITALS = str.maketrans("0123456789abcdef", "GHIJKLMNOPABCDEF")


def plain(text: str) -> str:
    """Return the text on one line, without case, accents or typographer's punctuation."""
    return " ".join(filter(None, map(_plain_word, text.split())))


def _plain_word(word: str) -> str:
    if word.isascii() and word.isprintable():
        return word.lower()
    # Some keyboards have an acute accent where others have an apostrophe.
    apart = unicodedata.normalize("NFD", folded(word.replace("\N{ACUTE ACCENT}", "'")))
    return unicodedata.normalize("NFC", apart.translate(_PLAIN))


def phrases_in(search: str) -> list[str]:
    """Split a search into its quoted phrases and other words. A quotation mark on its own is a word."""
    found = _PHRASE_OR_WORD.findall(plain(search))
    phrases = (phrase.strip() or word.strip('"') or word for phrase, word in found)
    return list(dict.fromkeys(filter(None, phrases)))


@lru_cache(maxsize=4096)
def mark(value: str) -> str:
    """Return a word that stands for an id, kind or outcome. It is in capitals, so nobody can type it."""
    return f"{crc32(value.encode()) & 0xFFFF:04x}".translate(_HEX_AS_CAPITALS)


def keys_in(campaign_id: str, text: str) -> set[str]:
    """Return a key for every piece of every word, so that any part of a word can be found."""
    pieces = {
        word[start : start + length]
        for word in set(text.split())
        for length in range(1, _LONGEST_PIECE + 1)
        for start in range(len(word) - length + 1)
    }
    return _keys(campaign_id, pieces)


def keys_to_find(campaign_id: str, phrase: str) -> set[str]:
    """Return keys that any text with the phrase in it has."""
    pieces = {
        word[start : start + _LONGEST_PIECE]
        for word in phrase.split()
        for start in range(max(len(word) - _LONGEST_PIECE, 0) + 1)
    }
    return _keys(campaign_id, pieces)


def keys_apart_in(campaign_id: str, text: str) -> set[str]:
    """Return a key for each two of the commonest words that no line has together, even inside other words."""
    common = [word for word, count in Counter(_WORD.findall(text)).most_common(_COMMONEST) if count > 1]
    lines = list(enumerate(text.split("\n")))
    places = {word: {place for place, line in lines if word in line} for word in common}
    apart = (pair for pair in combinations(common, 2) if places[pair[0]].isdisjoint(places[pair[1]]))
    return {_key_apart(campaign_id, pair) for pair in apart}


def keys_to_avoid(campaign_id: str, phrases: Iterable[str]) -> set[str]:
    """Return keys that a text lacks if one of its lines has all the phrases."""
    words = {word for phrase in phrases for word in phrase.split()}
    return {_key_apart(campaign_id, pair) for pair in combinations(words, 2)}


def _key_apart(campaign_id: str, pair: tuple[str, str]) -> str:
    """It is longer than other keys, since two that were alike by chance would hide a match."""
    return blake2b(" ".join([campaign_id, *sorted(pair)]).encode(), digest_size=8).hexdigest()


def _keys(campaign_id: str, pieces: set[str]) -> set[str]:
    """Give each campaign keys of its own, so that its searches never read what the others hold."""
    own = crc32(campaign_id.encode())
    return {f"{crc32(piece.encode(), own):x}" for piece in pieces}
