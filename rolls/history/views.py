from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_GET

from campaigns.access import for_members
from campaigns.models import Member
from campaigns.spreadsheets.safe_csv import csv_chunks
from campaigns.support.downloads import download, file_name
from campaigns.support.workload import slow
from rolls.journal.search import find_writings
from rolls.log.searching import phrases_in
from rolls.log.visibility import Viewer
from rolls.play.visit import Visit

from .downloads import csv_rows
from .filters import HistoryFilter
from .paging import find_page


@slow
@require_GET
@for_members
def history(request: HttpRequest, member: Member) -> HttpResponse:
    return _page(request, HistoryFilter(request.GET, Visit(member)))


@slow
@require_GET
@for_members
def history_csv(request: HttpRequest, member: Member) -> HttpResponseBase:
    reader = reader_for(request, member)
    filters = HistoryFilter(request.GET, Visit(member), reader)
    if not filters.is_valid():
        return _page(request, filters)
    rows = csv_rows(reader, filters.finder(), timezone.get_current_timezone())
    return download(csv_chunks(rows), file_name(member.campaign, "history.csv"))


def reader_for(request: HttpRequest, member: Member) -> Viewer:
    """Return the viewer for a download. Files get passed on, so a GM's file has secrets only on request."""
    if member.is_gm and "secrets" not in request.GET:
        return Viewer.public(member.campaign)
    return Viewer.of(member)


def _page(request: HttpRequest, filters: HistoryFilter) -> HttpResponse:
    visit, valid = filters.visit, filters.is_valid()
    before, after = request.GET.get("before", ""), request.GET.get("after", "")
    wanted = {name: value for name, value in filters.form.cleaned_data.items() if value} if valid else {}
    # The other filters, and the later pages, are about the log alone.
    is_plain_search = wanted.keys() == {"q"} and not (before or after)
    context = {
        "found": find_writings(visit.member, phrases_in(wanted["q"])) if is_plain_search else None,
        "member": visit.member,
        "form": filters.form,
        "page": find_page(visit.viewer, filters.finder(), before=before, after=after) if valid else None,
        "chosen": filters.chosen() if valid else [],
    }
    return render(request, "rolls/history/page.html", context, status=200 if valid else 422)
