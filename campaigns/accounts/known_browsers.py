"""Counts wrong passwords separately for a browser that has been signed in to the account before.

All other browsers at one address share a count. So clearing cookies buys no more tries, and a stranger who
uses those tries up can't lock the account's own browsers out. A new password forgets every other browser.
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
        str(address),
        salt=_salt(user),
        max_age=settings.SESSION_COOKIE_AGE,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
    return response


def known_account(request: HttpRequest) -> str | None:
    """Return the id of the account that the sign-in form names, if this browser is known to that account."""
    user = _named_user(request)
    return str(user.pk) if user and _own_address(request, user) else None


def lockout_address(request: HttpRequest) -> str | None:
    """Return the address that a wrong password counts against."""
    user = _named_user(request)
    return (user and _own_address(request, user)) or request.META.get("REMOTE_ADDR")


def _named_user(request: HttpRequest) -> User | None:
    username = request.POST.get("username", "").strip()
    return None if "\0" in username else User.objects.filter(username__iexact=username).first()


def _own_address(request: HttpRequest, user: User) -> str | None:
    return request.get_signed_cookie(settings.KNOWN_BROWSER_COOKIE_NAME, default=None, salt=_salt(user))


def _salt(user: User) -> str:
    """Tie the cookie to one account and its present password, as a session is."""
    return f"{user.pk}/{user.get_session_auth_hash()}"
