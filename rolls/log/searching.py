"""Reads what was typed into a search box, in History and in the journal."""

import re

from django import forms

from rolls.models.search_text import plain

MAX_SEARCH = 100
MAX_WORDS = 10
_PHRASE_OR_WORD = re.compile(r'"([^"]+)"|(\S+)')
# A comma between two digits is part of a number.
_LIST_SEPARATOR = re.compile(r"[;、]|(?<!\d),|,(?!\d)")
_SENTENCE_MARKS = ".:!?。"


class SearchForm(forms.Form):
    q = forms.CharField(label="Search", required=False, max_length=MAX_SEARCH, widget=forms.SearchInput)

    def clean_q(self) -> str:
        if len(self.cleaned_data["q"].split()) > MAX_WORDS:
            raise forms.ValidationError(f"Search for at most {MAX_WORDS} words.")
        if self.cleaned_data["q"] and not phrases_in(self.cleaned_data["q"]):
            raise forms.ValidationError("Search for at least one letter, digit or sign.")
        return self.cleaned_data["q"]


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
