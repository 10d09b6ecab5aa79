"""Accounts, and the right to run campaigns on this server."""

from datetime import timedelta

from django.contrib.auth.hashers import make_password
from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.crypto import salted_hmac

from campaigns.models import Link, Member, User, new_id
from campaigns.support import links
from campaigns.support.news import report_access
from campaigns.support.refusal import Refusal

from .onboarding import has_owner

GUEST_PREFIX = "guest-"
USERNAME_TAKEN = "That username is taken."
# How long a browser that lost the reply to its first request can still get the account made by it.
RETRY_WINDOW = timedelta(minutes=10)


def recent_guest(browser: str) -> User | None:
    """Find the guest account that this browser has just made.

    `browser` is a secret that only one browser has, and that it loses on signing in.
    """
    recent = User.objects.filter(date_joined__gt=timezone.now() - RETRY_WINDOW)
    return recent.filter(username=_guest_name(browser)).first()


def guest_for(browser: str) -> User:
    """Make a passwordless account, the same one if the request is repeated.

    It is saved with its first seat.
    """
    name = _guest_name(browser)
    if User.objects.filter(username=name).exists():
        return recent_guest(browser) or User(username=_guest_name(new_id()), password=make_password(None))
    return User(username=name, password=make_password(None))


def saved(user: User) -> User:
    """Save a new account.

    Call inside `writing`, where a repeated request finds the account that the first one saved.
    """
    if user.pk:
        return user
    return User.objects.get_or_create(username=user.username, defaults={"password": user.password})[0]


def set_credentials(*, user: User, username: str, password: str) -> None:
    """Set the username and password. Every other browser that is signed in to the account is signed out."""
    user.username = username
    user.set_password(password)
    with transaction.atomic():
        _save(user, "username", "password")
        Link.objects.filter(user=user).delete()


def become_host(*, link: Link, user: User, username: str = "", password: str = "") -> None:
    """Redeem a setup link or a GM's invite. `user` may be new; one without a password gets these."""
    if password:
        user.username = username
        user.set_password(password)
    with transaction.atomic():
        links.spend(link)
        if link.kind == Link.Kind.SETUP:
            if has_owner():
                raise Refusal(links.SPENT)
            user.is_owner = True
        user.can_host = True
        _save(user, "username", "password", "is_owner", "can_host")
        if link.kind == Link.Kind.SETUP:
            _adopt_imports(user)


def cancel_host_invite(*, link_id: str) -> None:
    cancelled, _ = links.live_links().filter(kind=Link.Kind.HOST, pk=link_id).delete()
    if not cancelled:
        raise Refusal("That invite was not waiting: it has been used or cancelled, or has expired.")


def stop_hosting(*, user: User) -> None:
    """Take away a host's right to begin campaigns.

    They keep the campaigns that they have, and can begin no more.
    """
    user.can_host = False
    user.save(update_fields=["can_host"])


def _adopt_imports(owner: User) -> None:
    """Seat the owner in ownerless campaigns.

    Campaigns that were imported before the server had an owner have kept the first GM's seat free.
    """
    free = Member.objects.filter(is_gm=True, promoted=None, removed=False, user=None)
    free.exclude(campaign__members__user=owner).update(user=owner)


def _save(user: User, *fields: str) -> None:
    try:
        user.save(update_fields=fields if user.pk else None)
    except IntegrityError as error:
        raise Refusal(USERNAME_TAKEN, "username") from error
    for campaign_id in user.seats.values_list("campaign_id", flat=True):
        report_access(campaign_id)


def _guest_name(browser: str) -> str:
    return (
        GUEST_PREFIX
        + salted_hmac("campaigns.services.accounts", browser, algorithm="sha256").hexdigest()[:24]
    )
