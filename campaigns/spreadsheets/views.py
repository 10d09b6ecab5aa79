"""The GM's Files tab, which imports and exports skills and characters."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_GET, require_POST
from django_htmx.http import HttpResponseClientRedirect, trigger_client_event

from campaigns.access import for_gm
from campaigns.models import Member
from campaigns.support.downloads import download, file_name
from campaigns.support.problems import BadFile
from campaigns.support.workload import slow, takes_uploads

from . import uploads
from .export import FORMS, KINDS, export_table
from .forms import TablesForm
from .mapping_step import SheetStep, encoding_pick
from .plan import ImportPlan
from .services import import_file


@require_GET
@for_gm
def files(request: HttpRequest, member: Member) -> HttpResponse:
    return render(
        request, "campaigns/spreadsheets/files.html", {"member": member, "form": TablesForm(), "kinds": KINDS}
    )


@require_GET
@for_gm
def paste_stat_blocks(request: HttpRequest, member: Member) -> HttpResponse:
    return render(request, "campaigns/spreadsheets/paste.html", {"member": member})


@slow
@takes_uploads
@for_gm
@require_POST
def import_table(request: HttpRequest, member: Member) -> HttpResponse:
    """Show the mapping step and its preview. If the preview's fingerprint is posted, save the import."""
    is_pasted = "text" in request.POST
    try:
        if (upload := uploads.receive(request, member)) is None:
            return trigger_client_event(HttpResponse(status=204), "resend")
        upload.file.require_fit(member.campaign)
    except BadFile as error:
        context = {"problems": error.problems, "is_pasted": is_pasted}
        return render(request, "campaigns/spreadsheets/_preview.html", context, status=422)
    choices = [each.choices() for each in upload.answers]
    if not (previewed := request.POST.get("previewed")):
        return _step(request, upload, ImportPlan(member.campaign, upload.file, choices), stale=False)
    plan, is_saved = import_file(
        campaign=member.campaign, file=upload.file, choices=choices, by=member, previewed=previewed
    )
    if not is_saved:
        return _step(request, upload, plan, stale=True)
    uploads.forget(member)
    for section in plan.sections:
        undo = " Meant as NPCs? Choose the file again, and pick NPCs." if section.joins_party else ""
        messages.success(request, f"Imported {section.noun}: {section.summary}.{undo}")
    return HttpResponseClientRedirect(
        reverse("characters" if is_pasted else "files", args=[member.campaign_id])
    )


def _step(request: HttpRequest, upload: uploads.Upload, plan: ImportPlan, *, stale: bool) -> HttpResponse:
    context = {
        "upload": upload.digest,
        "plan": plan,
        "problems": plan.problems,
        "stale": stale,
        "is_pasted": "text" in request.POST,
        "has_rows": any(section.unchanged for section in plan.sections),
        "encoding": encoding_pick(upload.file.encoding, is_chosen=bool(upload.encoding)),
        "steps": [SheetStep(plan, *each) for each in zip(plan.readings, upload.answers, strict=True)],
    }
    return render(
        request,
        "campaigns/spreadsheets/_preview.html",
        context,
        status=422 if stale or plan.problems else 200,
    )


@slow
@require_GET
@for_gm
def download_table(request: HttpRequest, member: Member, kind: str, form: str) -> HttpResponseBase:
    if kind not in KINDS or form not in FORMS:
        raise Http404
    name = file_name(member.campaign, f"{timezone.localdate()}-{kind}.{form}")
    return download([export_table(member.campaign, kind, form)], name)
