"""Accounts without a password, which a browser gets along with its first seat."""

from datetime import timedelta

from django.contrib.auth.hashers import make_password
from django.utils import timezone
from django.utils.crypto import salted_hmac

from campaigns.models import User, new_id

GUEST_PREFIX = "guest-"
# With another salt, a retry that spans an upgrade would make a second account.
_SALT = "campaigns.services.accounts"
# For this long, a browser that lost the reply to its first request gets the same account when it retries.
RETRY_WINDOW = timedelta(minutes=10)


def recent_guest(browser: str) -> User | None:
    """Find the guest account that this browser has just made.

    `browser` is a secret that only one browser has, and that it loses on signing in.
    """
    recent = User.objects.filter(date_joined__gt=timezone.now() - RETRY_WINDOW)
    return recent.filter(username=_guest_name(browser)).first()


def guest_for(browser: str) -> User:
    """Return a guest account for the browser: a new, unsaved one, or the same one again for a retry.

    The account is saved along with its first seat or request for a seat.
    """
    name = _guest_name(browser)
    if User.objects.filter(username=name).exists():
        return recent_guest(browser) or User(username=_guest_name(new_id()), password=make_password(None))
    return User(username=name, password=make_password(None))


def saved(user: User) -> User:
    """Return the account, saved first if it is new.

    Call inside `writing`, so that a retry finds the account that the first request saved.
    """
    if user.pk:
        return user
    return User.objects.get_or_create(username=user.username, defaults={"password": user.password})[0]


def _guest_name(browser: str) -> str:
    return GUEST_PREFIX + salted_hmac(_SALT, browser, algorithm="sha256").hexdigest()[:24]
