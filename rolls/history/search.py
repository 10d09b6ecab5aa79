"""Turns what was typed into the search box into a condition on the log's entries."""

from django.db.models import Q

from rolls.log.searching import phrases_in
from rolls.log.visibility import Viewer

from .outcomes import rolls_with_outcome_named


def matching(search: str, viewer: Viewer) -> Q:
    """Match the entries that have every phrase of the search, in their text or as their outcome's name.

    Apply the result to `visibility.visible`, whose cards all show the searched text.
    """
    # The longest phrase is likely to be the rarest, so the database seldom has to try the others.
    phrases = sorted(phrases_in(search), key=len, reverse=True)
    return Q(*(Q(search_text__contains=each) | rolls_with_outcome_named(each, viewer) for each in phrases))
