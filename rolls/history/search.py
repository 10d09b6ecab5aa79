"""Turns what was typed into the search box into a condition on the log's entries."""

import re

from django.db.models import Q

from rolls.log.visibility import Viewer
from rolls.models.search_text import plain

from .outcomes import rolls_with_outcome_named

_PHRASE_OR_WORD = re.compile(r'"([^"]+)"|(\S+)')
# A comma between two digits is part of a number.
_LIST_SEPARATOR = re.compile(r"[;、]|(?<!\d),|,(?!\d)")
_SENTENCE_MARKS = ".:!?。"


def matching(search: str, viewer: Viewer) -> Q:
    """Match the entries that have every phrase of the search, in their text or as their outcome's name.

    Apply the result to `visibility.visible`, whose cards all show the searched text.
    """
    # The longest phrase is likely to be the rarest, so the database seldom has to try the others.
    phrases = sorted(phrases_in(search), key=len, reverse=True)
    return Q(*(Q(search_text__contains=each) | rolls_with_outcome_named(each, viewer) for each in phrases))


def phrases_in(search: str) -> list[str]:
    """Split a search into its quoted phrases and other words.

    Commas and the like are left out, as in `mira, climb`, unless the search has nothing else.
    """
    found = _PHRASE_OR_WORD.findall(plain(search))
    phrases = [each for quoted, word in found for each in (quoted.strip(), *_without_punctuation(word))]
    if not any(phrases):
        phrases = [word for _, word in found]
    return list(dict.fromkeys(filter(None, phrases)))


def _without_punctuation(word: str) -> list[str]:
    return [piece.rstrip(_SENTENCE_MARKS).strip('"') for piece in _LIST_SEPARATOR.split(word)]
