"""The home page's list of campaigns, and a campaign's creation, settings and deletion."""

from collections import defaultdict
from dataclasses import dataclass
from functools import partial

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_GET, require_POST

from campaigns.access import for_gm_always, for_hosts, gm_changes
from campaigns.models import Member
from campaigns.seats.seniority import is_first_gm
from campaigns.seats.services import seated, seats_of
from campaigns.support.deletion import losses
from campaigns.support.form_keys import id_to_make
from campaigns.support.http import get_or_post, posted, user_of
from campaigns.support.names import folded
from campaigns.support.pages import attempt, run_form
from campaigns.support.workload import slow

from . import services
from .forms import DeleteCampaignForm, NewCampaignForm, SettingsForm
from .services import create_campaign


@require_GET
@login_required
def home(request: HttpRequest) -> HttpResponse:
    seats = list(seats_of(user_of(request)))
    namesakes = _namesakes(seats)
    cards = [(seat, namesakes.get(seat)) for seat in seats]
    context = {
        "seats": [card for card in cards if not card[0].campaign.archived],
        "archived": [card for card in cards if card[0].campaign.archived],
    }
    return render(request, "campaigns/manage/home.html", context)


@dataclass(frozen=True)
class Namesake:
    """The details that tell a campaign from the user's other campaigns of the same name."""

    # The campaign's position among those with this name, oldest first.
    number: int
    others: list[str]


def _namesakes(seats: list[Member]) -> dict[Member, Namesake]:
    by_name = defaultdict(list)
    for seat in sorted(seats, key=lambda seat: seat.campaign.created):
        by_name[folded(seat.campaign.name)].append(seat)
    return {
        seat: Namesake(number, [each.name for each in seated(seat.campaign) if each != seat])
        for alike in by_name.values()
        if len(alike) > 1
        for number, seat in enumerate(alike, 1)
    }


@get_or_post
@for_hosts
def new_campaign(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    latest = seats_of(user).first()
    form = NewCampaignForm(posted(request), latest.name if latest else user.username)

    def act() -> HttpResponse:
        seat = create_campaign(user=user, pk=id_to_make(request), **form.cleaned_data)
        return redirect(seat.campaign)

    return run_form(request, "campaigns/manage/new_campaign.html", form, act)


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
