from collections import defaultdict
from dataclasses import dataclass

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_GET

from campaigns.access import for_hosts
from campaigns.models import Member
from campaigns.seats.services import seated, seats_of
from campaigns.support.form_keys import id_to_make
from campaigns.support.http import get_or_post, posted, user_of
from campaigns.support.names import folded
from campaigns.support.pages import run_form

from .forms import NewCampaignForm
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
