"""The views that export and import a whole campaign."""

import logging
from collections.abc import Iterator
from contextlib import closing

from django.db import DatabaseError
from django.http import HttpRequest, HttpResponseBase, StreamingHttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils import timezone
from django.views.decorators.http import require_GET

from campaigns.access import for_gm, for_hosts
from campaigns.models import Campaign, Member
from campaigns.support.downloads import download, file_name
from campaigns.support.form_keys import id_to_make
from campaigns.support.http import get_or_post, user_of
from campaigns.support.workload import one_at_a_time, slow, takes_campaign_files

from .export import export_campaign, gzipped
from .forms import CampaignForm
from .saving import Import

logger = logging.getLogger(__name__)


@slow
@require_GET
@for_gm
def download_campaign(request: HttpRequest, member: Member) -> HttpResponseBase:
    chunks = gzipped(export_campaign(member.campaign, by=member))
    return download(chunks, file_name(member.campaign, f"{timezone.localdate()}.json.gz"))


@slow
@takes_campaign_files
@one_at_a_time
@get_or_post
@for_hosts
def import_campaign(request: HttpRequest) -> HttpResponseBase:
    pk = id_to_make(request)
    if Campaign.objects.filter(pk=pk).exists():
        return _sent_again(request, pk)
    form = CampaignForm(request.POST, request.FILES) if request.method == "POST" else CampaignForm()
    if not form.is_valid():
        return render(
            request, "rolls/transfer/import.html", {"form": form}, status=422 if form.is_bound else 200
        )
    document = form.cleaned_data["file"]
    page = render_to_string("rolls/transfer/importing.html", {"name": document.campaign.name}, request)
    steps = _with_progress(page, Import(document, user=user_of(request), pk=pk))
    return StreamingHttpResponse(steps, headers={"X-Accel-Buffering": "no"})


def _sent_again(request: HttpRequest, pk: str) -> HttpResponseBase:
    """Answer a repeated upload with the first one's result, and a form in case another file was meant."""
    campaign = Campaign.objects.filter(pk=pk, members__user=user_of(request)).first()
    context = {"form": CampaignForm(), "is_repeat": True, "campaign": campaign}
    return render(request, "rolls/transfer/import.html", context)


def _with_progress(page: str, job: Import) -> Iterator[str]:
    """Stream the page while the import runs. Its style sheet shows only the latest step."""
    top, bottom = page.split("<!-- steps -->")
    yield top
    total, done, shown = job.document.counts.total(), 0, -1
    try:
        with closing(job.steps()) as steps:
            for saved in steps:
                done += saved
                if (percent := 100 * done // total) > shown:
                    shown = percent
                    yield _step(percent=percent)
    except DatabaseError:
        logger.exception("A campaign import failed")
        yield _step(failed=True) + bottom
    else:
        yield _step(campaign=job.campaign, is_adventure=job.document.is_adventure) + bottom


def _step(**context: object) -> str:
    return render_to_string("rolls/transfer/_step.html", context)
