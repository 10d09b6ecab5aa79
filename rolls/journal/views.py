"""The journal's list and pages, and the dialog that puts a card on a page."""

from django.contrib import messages
from django.db.models.functions import Lower
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django_htmx.http import HttpResponseClientRedirect

from campaigns.support.form_keys import id_to_make
from campaigns.support.gone import if_gone_return_to
from campaigns.support.http import from_htmx, posted
from campaigns.support.pages import attempt, run_form
from campaigns.support.refusal import Refusal
from campaigns.support.workload import slow
from rolls.log.cards import cards_for
from rolls.log.searching import SearchForm, phrases_in
from rolls.log.visibility import Viewer, journal_clippings, journal_pages, journal_versions
from rolls.models import Entry, JournalPage
from rolls.play.access import known_entry
from rolls.play.responses import at_table, fragment
from rolls.play.visit import Visit

from . import services
from .forms import PageForm
from .panel import page_choices, usual_page
from .search import find_writings


# A GM's search reads every scene.
@slow
@at_table("GET")
def journal(request: HttpRequest, visit: Visit) -> HttpResponse:
    form = SearchForm(request.GET)
    if form.is_valid() and (phrases := phrases_in(form.cleaned_data["q"])):
        found = find_writings(visit.member, phrases)
        return fragment(request, visit, "rolls/journal/list.html", form=form, found=found)
    rows = journal_pages(visit.viewer).order_by(Lower("title"), "-written")
    pages = list(rows.values("pk", "title", "gm_only", "deleted"))
    return fragment(
        request,
        visit,
        "rolls/journal/list.html",
        form=form,
        pages=[each for each in pages if not each["deleted"]],
        deleted=[each for each in pages if each["deleted"]],
    )


@at_table("GET")
def show(request: HttpRequest, visit: Visit, page_id: str) -> HttpResponse:
    page = _known_page(visit, page_id)
    clipped = journal_clippings(visit.viewer).filter(page=page).values("entry")
    entries = Entry.objects.filter(pk__in=clipped).order_by("number")
    return fragment(
        request,
        visit,
        "rolls/journal/page.html",
        page=page,
        cards=cards_for(Viewer.public(visit.campaign), entries),
        versions=journal_versions(visit.viewer).filter(page=page).defer("text").order_by("-created"),
    )


@at_table("GET", "POST")
def edit(request: HttpRequest, visit: Visit, page_id: str | None = None) -> HttpResponse:
    member = visit.member
    # A new page's form that is sent again edits the page that its first try made.
    pk = page_id or id_to_make(request)
    is_new = not page_id and not JournalPage.objects.filter(pk=pk).exists()
    page = JournalPage(pk=pk, campaign=visit.campaign) if is_new else _known_page(visit, pk)
    form = PageForm(posted(request), member, page)

    def act() -> HttpResponse:
        services.save_page(member=member, page=page, edits=form.edits, gm_only=form.gm_only)
        if page.gm_only and not form.gm_only:
            messages.warning(
                request,
                "Your edit is saved, but the page is not shared yet, because it changed while you were "
                "editing. Read the page, then share it.",
            )
        return redirect(page)

    return run_form(request, "rolls/journal/edit.html", form, act, member=member, page_id=page_id)


@at_table("GET", "POST")
def version(request: HttpRequest, visit: Visit, page_id: str, version_id: str) -> HttpResponse:
    page = _known_page(visit, page_id)
    shown = get_object_or_404(journal_versions(visit.viewer), page=page, pk=version_id)
    if request.method == "GET":
        return fragment(request, visit, "rolls/journal/version.html", page=page, version=shown)
    done = "That version is back. The one that it replaced is among the earlier versions."
    attempt(request, done, services.restore_version, member=visit.member, page=page, version=shown)
    return redirect(page)


@at_table("POST")
def set_deleted(request: HttpRequest, visit: Visit, page_id: str, deleted: bool) -> HttpResponse:
    page = _known_page(visit, page_id)
    services.set_deleted(page=page, deleted=deleted)
    return redirect(page)


@at_table("POST", gm=True)
@if_gone_return_to("journal")
def erase(request: HttpRequest, visit: Visit, page_id: str) -> HttpResponse:
    page = _known_page(visit, page_id)
    attempt(request, f"{page} is erased.", services.erase_page, page=page)
    return HttpResponseClientRedirect(reverse("journal", args=[visit.campaign.pk]))


@at_table("GET", "POST")
def add_card(request: HttpRequest, visit: Visit, entry_id: str) -> HttpResponse:
    """Add a card to the posted `page`, or to the usual one. A GET lists every page to choose from."""
    public = Viewer.public(visit.campaign)
    entry = known_entry(public, entry_id)
    if request.method == "POST":
        page_id = request.POST.get("page")
        page = _known_page(visit, page_id) if page_id else usual_page(public, entry)
        try:
            services.add_card(member=visit.member, entry=entry, page=page)
        except Refusal as refusal:
            return _choices(request, visit, entry, refusal=str(refusal))
    return _choices(request, visit, entry)


@at_table("POST")
def remove_card(request: HttpRequest, visit: Visit, page_id: str, entry_id: str) -> HttpResponse:
    page = _known_page(visit, page_id)
    # The card may have been hidden or deleted since the page was drawn.
    services.remove_card(entry_id=entry_id, page=page)
    if not from_htmx(request):
        return redirect(page)
    return _choices(request, visit, known_entry(Viewer.public(visit.campaign), entry_id))


def _choices(request: HttpRequest, visit: Visit, entry: Entry, refusal: str = "") -> HttpResponse:
    return fragment(
        request,
        visit,
        "rolls/journal/_dialog.html",
        title="In the journal",
        entry_id=entry.pk,
        journal=page_choices(visit.viewer, entry, whole=request.method == "GET"),
        refusal=refusal,
    )


def _known_page(visit: Visit, page_id: str) -> JournalPage:
    return get_object_or_404(journal_pages(visit.viewer), pk=page_id)
