"""Opening a single-use link. A GET changes nothing, since chat apps fetch links to preview them."""

from axes.utils import reset as forget_failed_sign_ins
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaigns.models import Link, User
from campaigns.seats import services as seat_services
from campaigns.seats.browser import browser_secret, landing, sign_in, sit_down, visitor
from campaigns.seats.guests import recent_guest
from campaigns.support import links
from campaigns.support.forms import Form
from campaigns.support.http import get_or_post, posted, user_of
from campaigns.support.limits import LINKS_PER_MINUTE
from campaigns.support.pages import dead_end, run_form, throttled
from campaigns.support.workload import slow

from . import services
from .forms import CredentialsForm
from .views import allow_password_reset


@slow
@get_or_post
@throttled("link", LINKS_PER_MINUTE)
def open_link(request: HttpRequest, token: str) -> HttpResponse:
    if link := links.find(token):
        page = {Link.Kind.SEAT: _take_seat, Link.Kind.SIGN_IN: _sign_in}.get(
            Link.Kind(link.kind), _become_host
        )
        return page(request, link)
    if request.method == "POST" and (guest := recent_guest(browser_secret(request))):
        # This browser used the link a moment ago, and the reply was lost.
        sign_in(request, guest)
        return redirect(landing(guest))
    return dead_end(request, "This link no longer works", links.SPENT, 404)


def _take_seat(request: HttpRequest, link: Link) -> HttpResponse:
    assert link.seat
    own = seat_services.seat_of(user_of(request), link.seat.campaign)

    def act() -> HttpResponse:
        return sit_down(request, seat_services.take_seat(link=link, user=visitor(request)))

    page = (
        "campaigns/accounts/link_own_seat.html" if own == link.seat else "campaigns/accounts/link_seat.html"
    )
    return run_form(request, page, Form(posted(request)), act, seat=link.seat, other=own)


def _sign_in(request: HttpRequest, link: Link) -> HttpResponse:
    user = link.user
    assert user

    def act() -> HttpResponse:
        links.spend(link)
        sign_in(request, user)
        if not user.has_usable_password():
            return redirect(landing(user))
        forget_failed_sign_ins(username=user.username)
        allow_password_reset(request)
        return redirect("account")

    seat = seat_services.seats_of(user).first()
    name = seat.name if seat and not user.has_usable_password() else user.username
    return run_form(
        request, "campaigns/accounts/link_sign_in.html", Form(posted(request)), act, account=user, name=name
    )


def _become_host(request: HttpRequest, link: Link) -> HttpResponse:
    signed_in = request.user.is_authenticated
    user = User.objects.get(pk=user_of(request).pk) if signed_in else User()
    is_setup = link.kind == Link.Kind.SETUP
    if user.can_host and not is_setup:
        return dead_end(
            request, "You are already a GM here", "Pass this link on to the person it is for.", 403
        )
    ready = signed_in and user.has_usable_password()
    form = Form(posted(request)) if ready else CredentialsForm(posted(request), user)

    def act() -> HttpResponse:
        services.become_host(link=link, user=user, **getattr(form, "credentials", {}))
        sign_in(request, user)
        return redirect("new_campaign")

    return run_form(request, "campaigns/accounts/link_host.html", form, act, is_setup=is_setup, ready=ready)
