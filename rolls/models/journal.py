from typing import Any

from django.db import models
from django.urls import reverse
from django.utils import timezone

from campaigns.models import Campaign, Member, WithRandomId
from campaigns.models.base import NAME_LENGTH

from .log import Entry
from .search_text import search_texts

PAGE_LENGTH = 10_000
# A page with one writer's private comments. A merge can leave more of those than the editor accepts.
TYPED_PAGE_LENGTH = 5 * PAGE_LENGTH
MAX_CARDS_ON_PAGE = 100
# The table's pages and the GMs' pages each have these limits, so that no limit tells of a secret page.
MAX_PAGES = 1000
MAX_TEXT_IN_PAGES = 2_000_000
MAX_VERSIONS_OF_PAGE = 50
MAX_VERSIONS = 5000
MAX_TEXT_IN_VERSIONS = 2_000_000


class Writing(WithRandomId):
    """What a page of the journal said from one save until the next."""

    title = models.CharField(max_length=NAME_LENGTH)
    # Markdown that has been through `published`. Its writers' private comments are in `TypedPage`.
    text = models.TextField(max_length=PAGE_LENGTH, blank=True, default="")
    gm_only = models.BooleanField(default=False)
    # The writer's name at the time, which outlasts their seat.
    written_by = models.CharField(max_length=200, blank=True, default="")
    written = models.DateTimeField(default=timezone.now)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.title


class JournalPage(Writing):
    SEARCHED_FIELDS = ("title", "text")

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="journal_pages")
    # The last save met another person's change to the same lines, and both were kept.
    has_clash = models.BooleanField(default=False)
    deleted = models.BooleanField(default=False)
    # The `SEARCHED_FIELDS`, folded for searching. `save` sets it.
    search_text = models.TextField(blank=True, default="", editable=False)

    def save(self, **options: Any) -> None:
        [self.search_text] = search_texts([[getattr(self, name) for name in self.SEARCHED_FIELDS]])
        super().save(**options)

    def get_absolute_url(self) -> str:
        return reverse("journal_page", args=[self.campaign_id, self.pk])


class PageVersion(Writing):
    """What a page said before a save. A version that was written for the GMs stays theirs for good."""

    page = models.ForeignKey(JournalPage, models.CASCADE, related_name="versions")

    class Meta:
        verbose_name = "earlier version of a journal page"
        verbose_name_plural = "earlier versions of journal pages"


class TypedPage(WithRandomId):
    """A page as one member last typed it, with their private comments. Only that member's editor reads it."""

    page = models.ForeignKey(JournalPage, models.CASCADE, related_name="typed")
    member = models.ForeignKey(Member, models.CASCADE, related_name="+")
    text = models.TextField()

    class Meta:
        verbose_name = "set of private comments in the journal"
        verbose_name_plural = "sets of private comments in the journal"
        constraints = [models.UniqueConstraint(fields=["page", "member"], name="one_typed_page_each")]


class Clipping(WithRandomId):
    """A card on a page. No words are copied, so a card that is hidden or deleted leaves the page."""

    page = models.ForeignKey(JournalPage, models.CASCADE, related_name="clippings")
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="+")

    class Meta:
        verbose_name = "card in the journal"
        verbose_name_plural = "cards in the journal"
        constraints = [models.UniqueConstraint(fields=["page", "entry"], name="card_once_on_page")]
