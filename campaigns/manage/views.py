from functools import partial

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from campaigns.access import for_gm_always, gm_changes
from campaigns.models import Member
from campaigns.seats.seniority import is_first_gm
from campaigns.support.deletion import losses
from campaigns.support.http import get_or_post, posted
from campaigns.support.pages import attempt, run_form
from campaigns.support.workload import slow

from . import services
from .forms import DeleteCampaignForm, SettingsForm


@get_or_post
@gm_changes
def manage(request: HttpRequest, member: Member) -> HttpResponse:
    form = SettingsForm(posted(request), member.campaign)

    def act() -> HttpResponse:
        services.edit_campaign(by=member, edits=form.edits)
        messages.success(request, "Settings saved.")
        return redirect("manage", member.campaign_id)

    return run_form(
        request, "campaigns/manage/manage.html", form, act, member=member, may_delete=is_first_gm(member)
    )


@require_POST
@for_gm_always
def archive(request: HttpRequest, member: Member, archived: bool) -> HttpResponse:
    done = "Archived. Everyone can still read it." if archived else "The campaign is back in play."
    attempt(request, done, services.set_archived, by=member, archived=archived)
    return redirect("manage", member.campaign_id)


@slow
@get_or_post
@for_gm_always
def delete_campaign(request: HttpRequest, member: Member) -> HttpResponse:
    if not is_first_gm(member):
        raise PermissionDenied(services.FIRST_GM_ONLY)
    form = DeleteCampaignForm(posted(request), member.campaign)

    def act() -> HttpResponse:
        services.delete_campaign(by=member)
        messages.success(request, f"{member.campaign.name} is deleted.")
        return redirect("home")

    return run_form(
        request,
        "campaigns/manage/delete_campaign.html",
        form,
        act,
        member=member,
        row=member.campaign,
        losses=partial(losses, member.campaign),
    )
