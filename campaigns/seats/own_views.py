"""What any member may do about their own seat."""

from functools import partial

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from campaigns.access import for_members
from campaigns.models import Member
from campaigns.support.forms import RenameForm
from campaigns.support.http import get_or_post, posted
from campaigns.support.pages import attempt, run_form

from . import member_services
from .seniority import is_last_gm


@get_or_post
@for_members
def own_seat(request: HttpRequest, member: Member) -> HttpResponse:
    form = RenameForm(posted(request), member.name)
    form.fields["name"].label = "Your name at the table"

    def act() -> HttpResponse:
        member_services.rename_member(by=member, member=member, edits=form.edits)
        messages.success(request, f"You are {member.name} at this table.")
        return redirect("own_seat", member.campaign_id)

    return run_form(
        request, "campaigns/seats/own_seat.html", form, act, member=member, last_gm=is_last_gm(member)
    )


@require_POST
@partial(for_members, when_archived=True)
def leave_campaign(request: HttpRequest, member: Member) -> HttpResponse:
    if attempt(request, f"You have left {member.campaign.name}.", member_services.leave, by=member):
        return redirect("home")
    return redirect("own_seat", member.campaign_id)
