"""Searches what is written outside the log: the journal and, for a GM, scenes and NPCs' descriptions."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils.text import Truncator

from campaigns.access import lasting_characters
from campaigns.models import Member
from rolls.log.visibility import Viewer, journal_clippings, journal_pages
from rolls.models import JournalPage
from rolls.models.search_text import plain

# Of each sort: pages, scenes and NPCs.
MOST_SHOWN = 20
_WORDS_BEFORE, _EXCERPT_LENGTH = 6, 140


@dataclass(frozen=True)
class Hit:
    sort: str
    title: str
    url: str
    excerpt: str


@dataclass(frozen=True)
class Found:
    hits: list[Hit]
    has_more: bool


def find_writings(member: Member, phrases: list[str]) -> Found:
    """Find what has every phrase. The phrases come from `phrases_in`."""
    sorts = [_pages(member, phrases)]
    if member.is_gm:
        sorts += [_scenes(member, phrases), _npcs(member, phrases)]
    firsts = [list(islice(hits, MOST_SHOWN + 1)) for hits in sorts]
    shown = [hit for hits in firsts for hit in hits[:MOST_SHOWN]]
    return Found(shown, has_more=any(len(hits) > MOST_SHOWN for hits in firsts))


def _pages(member: Member, phrases: list[str]) -> Iterator[Hit]:
    viewer = Viewer.of(member)
    pages: QuerySet[JournalPage] = journal_pages(viewer).filter(deleted=False)
    for phrase in phrases:
        on_cards = journal_clippings(viewer).filter(entry__search_text__contains=phrase).values("page")
        pages = pages.filter(Q(search_text__contains=phrase) | Q(pk__in=on_cards))
    for page in pages.defer("search_text").order_by("-written")[: MOST_SHOWN + 1]:
        sort = "GMs’ page" if page.gm_only else "Page"
        yield Hit(sort, page.title, page.get_absolute_url(), _excerpt(page.text, phrases))


def _scenes(member: Member, phrases: list[str]) -> Iterator[Hit]:
    for pk, name, text, notes in member.campaign.scenes.values_list("pk", "name", "text", "notes"):
        if _has_all([name, text, notes], phrases):
            url = reverse("scene", args=[member.campaign_id, pk])
            yield Hit("Scene", name, url, _excerpt(f"{text}\n{notes}", phrases))


def _npcs(member: Member, phrases: list[str]) -> Iterator[Hit]:
    npcs = lasting_characters(member).filter(is_npc=True).order_by("retired", "name")
    for pk, name, description in npcs.values_list("pk", "name", "description"):
        if _has_all([name, description], phrases):
            url = reverse("character", args=[member.campaign_id, pk])
            yield Hit("NPC", name, url, _excerpt(description, phrases))


def _has_all(texts: list[str], phrases: list[str]) -> bool:
    searched = "\t".join(map(plain, texts))
    return all(phrase in searched for phrase in phrases)


def _excerpt(text: str, phrases: list[str]) -> str:
    """Quote the first line that has a phrase, from a few words before that phrase."""
    for line in text.splitlines():
        folded = plain(line)
        if places := [folded.index(phrase) for phrase in phrases if phrase in folded]:
            skipped = max(folded.count(" ", 0, min(places)) - _WORDS_BEFORE, 0)
            words = " ".join(line.split()[skipped:]).replace("**", "").lstrip("#>- ")
            return Truncator(f"…{words}" if skipped else words).chars(_EXCERPT_LENGTH)
    return ""
