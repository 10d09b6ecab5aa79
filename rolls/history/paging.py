from dataclasses import dataclass

from django.shortcuts import get_object_or_404

from rolls.log.cards import Card, cards_for
from rolls.log.entries import PAGE_SIZE
from rolls.log.visibility import Viewer, addressed, since_hidden

from .finder import Finder


@dataclass(frozen=True)
class Page:
    """A page of cards, newest first. `older` and `newer` are entry ids, or empty if no such page exists."""

    cards: list[Card]
    older: str
    newer: str


def find_page(viewer: Viewer, finder: Finder, *, before: str, after: str) -> Page:
    """Return the newest page, or the page next to the entry with id `before` or `after`."""
    if after:
        found = finder.after(_number(viewer, after)).find(PAGE_SIZE + 1, oldest_first=True)
        if len(found) > PAGE_SIZE:
            cards = cards_for(viewer, reversed(found[:PAGE_SIZE]))
            return Page(cards, older=cards[-1].id, newer=cards[0].id)
    elif before:
        finder = finder.before(_number(viewer, before))
    found = finder.find(PAGE_SIZE + 1)
    cards = cards_for(viewer, found[:PAGE_SIZE])
    older = cards[-1].id if len(found) > PAGE_SIZE else ""
    newer = "" if after or not before else cards[0].id if cards else before
    return Page(cards, older, newer)


def _number(viewer: Viewer, entry_id: str) -> int:
    """Return the number of a cursor's entry, even if that entry has since been hidden or deleted."""
    return get_object_or_404((addressed(viewer) | since_hidden(viewer)).only("number"), pk=entry_id).number
