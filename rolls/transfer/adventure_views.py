"""The views that download an adventure, add one to a campaign, or copy one into a new campaign."""

from django import forms
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_GET
from django_htmx.http import HttpResponseClientRedirect

from campaigns.access import for_gm, for_gm_always
from campaigns.models import Campaign, Member
from campaigns.models.base import NAME_LENGTH
from campaigns.support.downloads import download, file_name
from campaigns.support.form_keys import id_to_make
from campaigns.support.forms import NameForm
from campaigns.support.http import get_or_post, posted, user_of
from campaigns.support.pages import run_form
from campaigns.support.problems import BadFile
from campaigns.support.refusal import Refusal
from campaigns.support.uploads import UploadForm
from campaigns.support.workload import one_at_a_time, slow, takes_campaign_files

from . import adventure, reading
from .merging import Merge, add_adventure

_COPY = " (copy)"


class AdventureForm(UploadForm):
    max_mb = reading.MAX_UPLOAD_MB
    read = staticmethod(reading.read_adventure)
    file = forms.FileField(
        label="Adventure file",
        widget=forms.FileInput({"accept": ".json,.gz"}),
        error_messages={"too_big": reading.TOO_MUCH_TO_ADD},
    )


@slow
@require_GET
@for_gm
def download_adventure(request: HttpRequest, member: Member) -> HttpResponseBase:
    return download(adventure.export_adventure(member), file_name(member.campaign, "adventure.json"))


@slow
@takes_campaign_files
@one_at_a_time
@get_or_post
@for_gm
def import_adventure(request: HttpRequest, member: Member) -> HttpResponse:
    """Preview the file, or save it if it is sent again with the preview's fingerprint."""
    if request.method == "GET":
        return render(request, "rolls/transfer/adventure.html", {"member": member, "form": AdventureForm()})
    form, previewed = AdventureForm(request.POST, request.FILES), request.POST.get("previewed")
    if not form.is_valid():
        return _preview(request, 422, problems=form.errors["file"])
    document = form.cleaned_data["file"]
    try:
        if not previewed:
            return _preview(request, 200, merge=Merge(member.campaign, document))
        merge = add_adventure(by=member, document=document, previewed=previewed)
    except BadFile as error:
        return _preview(request, 422, problems=error.problems)
    if merge.fingerprint != previewed and not merge.is_empty:
        return _preview(request, 422, merge=merge, stale=True)
    messages.success(request, f"{merge.name} is added.")
    return HttpResponseClientRedirect(reverse("prep", args=[member.campaign_id]))


def _preview(request: HttpRequest, status: int, **context: object) -> HttpResponse:
    if "problems" in context:
        return render(request, "campaigns/spreadsheets/_preview.html", context, status=status)
    return render(request, "rolls/transfer/_adventure_preview.html", context, status=status)


@slow
@one_at_a_time
@get_or_post
@for_gm_always
def copy(request: HttpRequest, member: Member) -> HttpResponse:
    user = user_of(request)
    if not user.can_host:
        raise PermissionDenied("Ask this server's owner for an invite to run campaigns.")
    suggestion = f"{member.campaign.name[: NAME_LENGTH - len(_COPY)]}{_COPY}"
    form = NameForm(posted(request), "Name of the new campaign", suggestion)

    def act() -> HttpResponse:
        pk = id_to_make(request)
        if not Campaign.objects.filter(pk=pk).exists():
            adventure.copy_campaign(by=member, user=user, name=form.cleaned_data["name"], pk=pk)
        made = Campaign.objects.filter(pk=pk, members__user=user).first()
        if made is None:
            raise Refusal("Your first try was cut short. Reload this page, and copy it again.")
        messages.success(request, f"This is your copy, {made}. Invite its players from the table.")
        return redirect("prep", pk)

    return run_form(request, "rolls/transfer/copy.html", form, act, member=member)
