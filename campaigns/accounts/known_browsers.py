"""Counts wrong passwords separately for a browser that has been signed in to the account before.

All other browsers at one address share a count. So clearing cookies buys no more tries, and a stranger who
uses those tries up can't lock the account's own browsers out.
"""

import secrets
from ipaddress import IPv6Address

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from campaigns.models import User


def remember(response: HttpResponse, user: User) -> HttpResponse:
    """Give the browser a made-up address of its own, since django-axes counts by IP address."""
    address = IPv6Address(b"\xfd" + secrets.token_bytes(15))
    response.set_signed_cookie(
        settings.KNOWN_BROWSER_COOKIE_NAME,
        f"{user.pk}/{address}",
        max_age=settings.SESSION_COOKIE_AGE,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
    return response


def known_account(request: HttpRequest) -> str | None:
    """Return the id of the account that the sign-in form names, if this browser is known to that account."""
    user_id, _ = _read_cookie(request)
    username = request.POST.get("username", "").strip()
    if (
        user_id
        and "\0" not in username
        and User.objects.filter(pk=user_id, username__iexact=username).exists()
    ):
        return user_id
    return None


def lockout_address(request: HttpRequest) -> str | None:
    """Return the address that a wrong password counts against."""
    return _read_cookie(request)[1] if known_account(request) else request.META.get("REMOTE_ADDR")


def _read_cookie(request: HttpRequest) -> tuple[str, str]:
    value = request.get_signed_cookie(settings.KNOWN_BROWSER_COOKIE_NAME, default=None) or ""
    user_id, _, address = value.partition("/")
    return user_id, address
