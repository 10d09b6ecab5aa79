"""Changes to the journal. The views call these inside `writing`."""

from itertools import accumulate

from django.db import transaction
from django.db.models import F, QuerySet, Sum, Window
from django.db.models.functions import Length, RowNumber
from django.utils import timezone

from campaigns.models import Member
from campaigns.support.edits import Edits
from campaigns.support.pasted import published
from campaigns.support.refusal import Refusal, require_room
from rolls.log.visibility import Viewer, journal_clippings
from rolls.models import Entry, JournalPage, PageVersion, TypedPage
from rolls.models import journal as limits

from .comments import text_to_edit
from .merging import Merged, merge

FIRST_TITLE = "Clues"


@transaction.atomic
def save_page(*, member: Member, page: JournalPage, edits: Edits, gm_only: bool) -> None:
    """Save a new page, or merge an edit with whatever was saved since its form was opened.

    A secret page stays secret if the merge gives it words that this editor hasn't seen.
    """
    seen_title, seen_text = edits.seen.get("title", ""), edits.seen.get("text", "")
    title, typed = edits.values.get("title", page.title), edits.values.get("text", seen_text)
    titles_clash = page.title not in (seen_title, title)
    current = text_to_edit(page, member.pk)
    if current == seen_text:
        shared, own = Merged(published(typed)), typed
    else:
        # Comments are cut before the merge, which could otherwise part a comment from its marks.
        shared = merge(published(seen_text), mine=published(typed), theirs=page.text)
        own = merge(seen_text, mine=typed, theirs=current).text
    has_clash = shared.has_clash or titles_clash
    has_unseen = shared.text != published(typed) or title != edits.values.get("title", seen_title)
    gm_only = gm_only or (page.gm_only and has_unseen)
    _write(member, page, title=title, text=shared.text.strip(), gm_only=gm_only, has_clash=has_clash)
    if published(own) == own:
        page.typed.filter(member=member).delete()
    elif len(own) > limits.TYPED_PAGE_LENGTH:
        raise Refusal("This page has too many private comments. Move some of them to a new page.", "text")
    else:
        TypedPage.objects.update_or_create(page=page, member=member, defaults={"text": own})
    _require_fit(page)


@transaction.atomic
def restore_version(*, member: Member, page: JournalPage, version: PageVersion) -> None:
    """Make a version the page's text. A version that was written for the GMs makes the page theirs again."""
    _write(member, page, title=version.title, text=version.text, gm_only=page.gm_only or version.gm_only)
    _require_fit(page)


def set_deleted(*, page: JournalPage, deleted: bool) -> None:
    page.deleted = deleted
    page.save(update_fields=["deleted"])


def erase_page(*, page: JournalPage) -> None:
    if not page.deleted:
        raise Refusal("This page is in use again. Delete it first.")
    page.delete()


@transaction.atomic
def add_card(*, member: Member, entry: Entry, page: JournalPage | None) -> None:
    """Put a card on a page, once. Without a page, start the table's first one."""
    if page is None:
        page = JournalPage(campaign=member.campaign)
        _write(member, page, title=FIRST_TITLE, text="", gm_only=False)
        _require_fit(page)
    if page.deleted:
        raise Refusal(f"{page} has been deleted. Pick another page.")
    others = journal_clippings(Viewer.of(member)).filter(page=page).exclude(entry=entry)
    require_room(others.count(), limits.MAX_CARDS_ON_PAGE, "cards on a page")
    page.clippings.get_or_create(entry=entry)


def remove_card(*, entry_id: str, page: JournalPage) -> None:
    page.clippings.filter(entry=entry_id).delete()


def _write(
    member: Member, page: JournalPage, *, title: str, text: str, gm_only: bool, has_clash: bool = False
) -> None:
    """Store the page, and what it said until now as a version. Writing on a deleted page brings it back."""
    if (title, text, gm_only) != (page.title, page.text, page.gm_only):
        # Only an unsaved page has no title.
        if page.title:
            _keep_version(page)
        page.title, page.text, page.gm_only = title, text, gm_only
        page.written_by, page.written = member.name, timezone.now()
    page.has_clash, page.deleted = has_clash, False
    page.save()


def _keep_version(page: JournalPage) -> None:
    """Add a version, and drop those that are over a limit. Secret versions push out no others.

    Whoever has the most versions of one page loses their oldest first, so that no run of saves wipes out
    what others wrote.
    """
    names = ("title", "text", "gm_only", "written_by", "written")
    page.versions.create(**{name: getattr(page, name) for name in names})
    alike = PageVersion.objects.filter(page__campaign=page.campaign_id, gm_only=page.gm_only)
    place = Window(RowNumber(), partition_by=[F("page"), F("written_by")], order_by="-created")
    in_keeping_order = alike.annotate(place=place).order_by("place", "-created")
    dropped = list(
        in_keeping_order.filter(page=page).values_list("pk", flat=True)[limits.MAX_VERSIONS_OF_PAGE :]
    )
    lengths = dict(in_keeping_order.exclude(pk__in=dropped).values_list("pk", Length("text")))
    for count, (pk, total) in enumerate(zip(lengths, accumulate(lengths.values()), strict=True), 1):
        if count > limits.MAX_VERSIONS or total > limits.MAX_TEXT_IN_VERSIONS:
            dropped.append(pk)
    alike.filter(pk__in=dropped).delete()


def _require_fit(page: JournalPage) -> None:
    """Refuse a page that has taken the journal over a limit. The refusal undoes the caller's transaction."""
    if len(page.text) > limits.PAGE_LENGTH:
        raise Refusal(
            f"A page holds {limits.PAGE_LENGTH:,} characters, and this one would have {len(page.text):,}. "
            "Move some of the text to a new page.",
            "text",
        )
    alike = JournalPage.objects.filter(campaign=page.campaign_id, gm_only=page.gm_only)
    length = _length_of(alike) + _length_of(TypedPage.objects.filter(page__in=alike))
    if alike.count() > limits.MAX_PAGES or length > limits.MAX_TEXT_IN_PAGES:
        raise Refusal(
            f"The journal is full: it holds {limits.MAX_PAGES:,} pages and {limits.MAX_TEXT_IN_PAGES:,} "
            "characters. The GM can make room by erasing deleted pages."
        )


def _length_of(rows: QuerySet) -> int:
    return rows.aggregate(length=Sum(Length("text"), default=0))["length"]
