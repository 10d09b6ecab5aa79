"""The page on which someone waits for a requested seat, and the GM's answer."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRefresh

from campaigns.access import gm_changes
from campaigns.models import Member, SeatRequest
from campaigns.support.http import done, from_htmx, get_or_post, toast
from campaigns.support.pages import dead_end
from campaigns.support.refusal import Refusal

from . import request_services
from .browser import sit_down
from .request_state import State, state_of


@get_or_post
def own_seat_request(request: HttpRequest, campaign_id: str) -> HttpResponse:
    """Show the code until the GM answers; a POST withdraws. The page polls, so this is not throttled."""
    own = {"campaign_id": campaign_id, "user_id": request.user.pk or 0}
    asked = SeatRequest.objects.filter(**own).select_related("campaign", "seat__user", "user").first()
    state = state_of(asked, asked.campaign) if asked else None
    if from_htmx(request):
        return HttpResponse(status=204) if state is State.WAITING else HttpResponseClientRefresh()
    if seat := Member.objects.filter(removed=False, **own).first():
        return sit_down(request, seat)
    if asked is None:
        reason = "It ran out, or the campaign is gone. To ask again, scan the GM’s invite."
        return dead_end(request, "No request is waiting", reason, 404)
    if state is State.ALLOWED:
        # The request was allowed, but the seat has since been lost. The table's page explains why.
        return redirect(asked.campaign)
    if request.method == "POST":
        request_services.withdraw(campaign=asked.campaign, user=asked.user)
        return redirect("join", asked.invite_token)
    page = (
        "campaigns/seats/seat_request.html"
        if state is State.WAITING
        else "campaigns/seats/seat_request_over.html"
    )
    return render(request, page, {"asked": asked, "state": state})


@require_POST
@gm_changes
def answer_seat_request(request: HttpRequest, member: Member, request_id: str, allow: bool) -> HttpResponse:
    try:
        request_services.answer(by=member, request_id=request_id, allow=allow)
    except Refusal as refusal:
        return toast(str(refusal), 409)
    return done()
