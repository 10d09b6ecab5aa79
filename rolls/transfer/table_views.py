"""The GM's Files tab: skills and characters, in and out."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_GET, require_POST
from django_htmx.http import HttpResponseClientRedirect

from campaigns.access import for_gm
from campaigns.downloads import download, file_name
from campaigns.models import Member
from campaigns.sheetfiles.export import FORMS, KINDS, export_table
from campaigns.sheetfiles.plan import Plan
from campaigns.sheetfiles.problems import BadFile
from campaigns.sheetfiles.saving import StalePreview, import_tables
from campaigns.workload import slow, takes_uploads

from .forms import TablesForm


@require_GET
@for_gm
def files(request: HttpRequest, member: Member) -> HttpResponse:
    return render(
        request, "rolls/transfer/files.html", {"member": member, "form": TablesForm(), "kinds": KINDS}
    )


@slow
@takes_uploads
@require_POST
@for_gm
def import_table(request: HttpRequest, member: Member) -> HttpResponse:
    """Preview the file, or save it if it is sent again with the preview's fingerprint."""
    form = TablesForm(request.POST, request.FILES)
    if not form.is_valid():
        return _preview(request, 422, problems=[text for texts in form.errors.values() for text in texts])
    tables, previewed = form.cleaned_data["file"], form.cleaned_data["previewed"]
    try:
        if not previewed:
            return _preview(request, 200, plan=Plan(member.campaign, tables))
        plan = import_tables(campaign=member.campaign, tables=tables, by=member, previewed=previewed)
    except BadFile as error:
        return _preview(request, 422, problems=error.problems)
    except StalePreview as stale:
        return _preview(request, 422, plan=stale.plan, stale=True)
    for section in plan.sections:
        messages.success(request, f"Imported {section.kind}: {section.summary}.")
    return HttpResponseClientRedirect(reverse("files", args=[member.campaign_id]))


def _preview(request: HttpRequest, status: int, **context: object) -> HttpResponse:
    return render(request, "rolls/transfer/_preview.html", context, status=status)


@slow
@require_GET
@for_gm
def download_table(request: HttpRequest, member: Member, kind: str, form: str) -> HttpResponseBase:
    if kind not in KINDS or form not in FORMS:
        raise Http404
    name = file_name(member.campaign, f"{timezone.localdate()}-{kind}.{form}")
    return download([export_table(member.campaign, kind, form)], name)
