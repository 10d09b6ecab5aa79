"""Opening the invite: joining under a new name, or asking for an existing member's seat."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaigns.models import Campaign
from campaigns.support.forms import NameForm
from campaigns.support.http import get_or_post, posted, user_of
from campaigns.support.limits import JOINS_PER_MINUTE, SEAT_REQUESTS_PER_MINUTE
from campaigns.support.pages import dead_end, run_form, throttled
from campaigns.support.refusal import Refusal

from . import request_services, services
from .browser import sign_in, sit_down, visitor
from .request_state import waiting


@get_or_post
@throttled("join", JOINS_PER_MINUTE)
def join(request: HttpRequest, token: str) -> HttpResponse:
    campaign = Campaign.objects.filter(invite_token=token).first()
    if campaign and (seat := services.seat_of(user_of(request), campaign)):
        return sit_down(request, seat)
    if campaign is None or campaign.archived:
        return _dead_invite(request)
    name = request.GET.get("name", "")
    namesake = services.seat_named(campaign, name) if name else None
    form = NameForm(posted(request), "Your name", name)
    form.fields["name"].widget.attrs |= {"autofocus": not namesake, "autocomplete": "given-name"}

    def act() -> HttpResponse:
        try:
            member = services.join(campaign=campaign, user=visitor(request), **form.cleaned_data)
        except services.NameTaken:
            return _back_to_invite(token, form.cleaned_data["name"])
        return sit_down(request, member)

    asked = next((each for each in waiting(campaign) if each.user_id == request.user.pk), None)
    return run_form(
        request, "campaigns/seats/join.html", form, act, campaign=campaign, namesake=namesake, asked=asked
    )


@require_POST
@throttled("seat request", SEAT_REQUESTS_PER_MINUTE)
def ask_for_seat(request: HttpRequest, token: str) -> HttpResponse:
    """Ask the GM for a seat. The browser is signed in now, so the GM's answer works even if it is asleep."""
    campaign = Campaign.objects.filter(invite_token=token, archived=False).first()
    if campaign is None:
        return _dead_invite(request)
    form = NameForm(request.POST)
    name = form.cleaned_data["name"] if form.is_valid() else ""
    try:
        user = request_services.ask(campaign=campaign, user=visitor(request), name=name)
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return _back_to_invite(token, name)
    if request.user != user:
        sign_in(request, user)
    return redirect("own_seat_request", campaign.pk)


def _back_to_invite(token: str, name: str) -> HttpResponse:
    """Redirect to the invite. A page rendered in answer to the POST could not be reached again with Back."""
    return redirect(reverse("join", args=[token], query={"name": name}))


def _dead_invite(request: HttpRequest) -> HttpResponse:
    return dead_end(request, "This invite no longer works", "Ask the GM for the new one.", 404)
