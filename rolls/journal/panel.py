"""What a card offers of the journal."""

from dataclasses import dataclass

from rolls.log.visibility import Viewer, journal_clippings, journal_pages
from rolls.models import Entry, JournalPage

# A button fetches the other pages.
PAGES_IN_VIEW = 4


@dataclass(frozen=True)
class PageChoices:
    # The pages that have the card.
    holding: list[JournalPage]
    others: list[JournalPage]
    has_more: bool


def page_choices(viewer: Viewer, entry: Entry, *, whole: bool = False) -> PageChoices:
    """Offer the pages for a card, with the most recently written first."""
    pages = (
        journal_pages(viewer).filter(deleted=False).only("campaign", "title", "gm_only").order_by("-written")
    )
    holding = list(pages.filter(clippings__entry=entry))
    others = pages.exclude(clippings__entry=entry)
    if whole:
        return PageChoices(holding, list(others), has_more=False)
    first = list(others[: PAGES_IN_VIEW + 1])
    return PageChoices(holding, first[:PAGES_IN_VIEW], has_more=len(first) > PAGES_IN_VIEW)


def usual_page(viewer: Viewer, entry: Entry) -> JournalPage | None:
    """Pick the page for a card when none is named: one that has it, or else the one that last got a card."""
    clippings = journal_clippings(viewer).filter(page__deleted=False).order_by("-created")
    if clipping := clippings.filter(entry=entry).first() or clippings.first():
        return clipping.page
    return journal_pages(viewer).filter(deleted=False).order_by("-written").first()
