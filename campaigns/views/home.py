from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_GET

from ..access import for_hosts
from ..form_keys import id_to_make
from ..forms.campaigns import NewCampaignForm
from ..http import get_or_post, posted, user_of
from ..models import User
from ..services.campaigns import create_campaign
from ..services.seats import seats_of
from .pages import form_page


def landing(user: User) -> str:
    """Where signing in leads: to the table, for someone who has just one."""
    seats = seats_of(user).filter(campaign__archived=False)[:2]
    return seats[0].campaign.get_absolute_url() if len(seats) == 1 else reverse("home")


@require_GET
@login_required
def home(request: HttpRequest) -> HttpResponse:
    seats = seats_of(user_of(request))
    context = {
        "seats": [seat for seat in seats if not seat.campaign.archived],
        "archived": [seat for seat in seats if seat.campaign.archived],
    }
    return render(request, "campaigns/home.html", context)


@get_or_post
@for_hosts
def new_campaign(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    latest = seats_of(user).first()
    form = NewCampaignForm(posted(request), latest.name if latest else user.username)

    def act() -> HttpResponse:
        seat = create_campaign(user=user, pk=id_to_make(request), **form.cleaned_data)
        return redirect(seat.campaign)

    return form_page(request, "new_campaign", form, act)
