"""Identifies and signs in a browser that may have no account yet."""

from django.contrib.auth import login
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect
from django.urls import reverse

from campaigns.backend import BACKEND
from campaigns.models import Member, User
from campaigns.support.http import user_of

from .guests import guest_for
from .request_services import withdraw_all
from .services import seats_of


def browser_secret(request: HttpRequest) -> str:
    """Return a secret that identifies this browser until it signs in.

    This is the CSRF secret, which signing in replaces. So a browser that repeats a request with the same
    secret never got the reply that signed it in.
    """
    get_token(request)
    return request.META["CSRF_COOKIE"]


def visitor(request: HttpRequest) -> User:
    return user_of(request) if request.user.is_authenticated else guest_for(browser_secret(request))


def sign_in(request: HttpRequest, user: User) -> None:
    if request.user.is_authenticated and request.user != user:
        withdraw_all(user=user_of(request))
    login(request, user, backend=BACKEND)


def sit_down(request: HttpRequest, member: Member) -> HttpResponse:
    """Sign in to the seat's account if needed, and redirect to the table or to choosing a character."""
    assert member.user
    if request.user != member.user:
        sign_in(request, member.user)
    if member.is_gm or member.campaign.archived or member.characters.filter(retired=False).exists():
        return redirect(member.campaign)
    return redirect("choose_character", member.campaign_id)


def landing(user: User) -> str:
    """Return the path to open after signing in: the user's table if there is just one, else the home page."""
    seats = seats_of(user).filter(campaign__archived=False)[:2]
    return seats[0].campaign.get_absolute_url() if len(seats) == 1 else reverse("home")
