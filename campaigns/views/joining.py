from django.http import HttpRequest, HttpResponse

from ..forms.base import NameForm
from ..http import get_or_post, posted, user_of
from ..limits import JOINS_PER_MINUTE
from ..models import Campaign
from ..services import seats
from .browser import sit_down, visitor
from .pages import dead_end, form_page, throttled


@get_or_post
@throttled("join", JOINS_PER_MINUTE)
def join(request: HttpRequest, token: str) -> HttpResponse:
    campaign = Campaign.objects.filter(invite_token=token).first()
    if campaign and (seat := seats.seat_of(user_of(request), campaign)):
        return sit_down(request, seat)
    if campaign is None or campaign.archived:
        return dead_end(request, "This invite no longer works", "Ask the GM for the new one.", 404)
    form = NameForm(posted(request), "Your name")
    form.fields["name"].widget.attrs |= {"autofocus": True, "autocomplete": "given-name"}

    def act() -> HttpResponse:
        return sit_down(request, seats.join(campaign=campaign, user=visitor(request), **form.cleaned_data))

    return form_page(request, "join", form, act, campaign=campaign)
