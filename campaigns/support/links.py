"""Secret links that work once and expire."""

import hashlib
import secrets
from base64 import urlsafe_b64encode
from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import salted_hmac

from campaigns.models import IssuedToken, Link, Member, User

from .refusal import Refusal

LIFETIMES = {
    Link.Kind.SETUP: timedelta(days=1),
    Link.Kind.HOST: timedelta(days=7),
    Link.Kind.SIGN_IN: timedelta(days=1),
    Link.Kind.SEAT: timedelta(days=1),
}
SPENT = "This link was already used, was replaced or has expired. Ask whoever gave it to you for a new one."
_GONE_SINCE = "That link has been used, replaced or cancelled, or has expired. No new one was made."
_TOKEN_BYTES = 24


@transaction.atomic
def issue(kind: Link.Kind, key: str | None = None, **about: User | Member) -> str:
    """Make a link and return its path. A seat link replaces any earlier link to the same seat.

    Given a form's one-time `key`, a retry returns the same path and changes nothing. The key is not stored,
    so the path cannot be worked out from the database.
    """
    token = _token_from(key, kind, about) if key else secrets.token_urlsafe(_TOKEN_BYTES)
    if not key or _is_new(token):
        _store(token, kind, about)
    elif find(token) is None:
        raise Refusal(_GONE_SINCE)
    return reverse("link", args=[token])


def sign_in_path(user: User) -> str:
    """Make a link that signs `user` in and lets them choose a new password. It replaces any earlier one."""
    Link.objects.filter(kind=Link.Kind.SIGN_IN, user=user).delete()
    return issue(Link.Kind.SIGN_IN, user=user)


def live_links() -> QuerySet[Link]:
    return Link.objects.filter(expires__gt=timezone.now())


def find(token: str) -> Link | None:
    return live_links().select_related("user", "seat__campaign").filter(digest=_digest(token)).first()


def spend(link: Link) -> None:
    """Use the link up, or refuse if it is already used.

    Call this in the transaction that acts on the link, so that only one of several simultaneous requests
    succeeds.
    """
    deleted, _ = live_links().filter(pk=link.pk).delete()
    if not deleted:
        raise Refusal(SPENT)


def _token_from(key: str, kind: Link.Kind, about: dict[str, User | Member]) -> str:
    subject = " ".join([key, kind, *(str(row.pk) for row in about.values())])
    secret = salted_hmac("campaigns.links", subject, algorithm="sha256").digest()
    return urlsafe_b64encode(secret[:_TOKEN_BYTES]).decode()


def _is_new(token: str) -> bool:
    _, created = IssuedToken.objects.get_or_create(digest=_digest(token))
    return created


def _store(token: str, kind: Link.Kind, about: dict[str, User | Member]) -> None:
    now = timezone.now()
    Link.objects.filter(expires__lte=now).delete()
    if isinstance(seat := about.get("seat"), Member):
        Link.objects.filter(seat=seat).delete()
    Link.objects.create(kind=kind, digest=_digest(token), expires=now + LIFETIMES[kind], **about)


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
