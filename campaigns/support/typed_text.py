"""The forms in which typed names, headings and keywords are compared."""

import unicodedata

from campaigns.models.base import NAME_LENGTH

from .names import folded

_DASHES = str.maketrans("−–—‐‑", "-----")


def tidy(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).replace("\u200b", "").replace("\ufeff", "").split())


def key(text: str) -> str:
    """Return a name in the form in which names are compared.

    Text that is far too long to be a name is only put in lower case, because Unicode folding is slow.
    """
    if len(text) > 2 * NAME_LENGTH or (text.isascii() and text.isprintable()):
        return " ".join(text.lower().split())
    return folded(tidy(text)).translate(_DASHES).replace("’", "'")


def word(text: str) -> str:
    """Return a heading or keyword in the form in which it is compared: `Hero_points:` is `hero points`."""
    return key(text).replace("_", " ").rstrip(".:?")
