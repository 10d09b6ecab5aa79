"""Secret links that work once and expire."""

import hashlib
import secrets
from datetime import timedelta

from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone

from .models import Link, Member, User
from .refusal import Refusal

LIFETIMES = {
    Link.Kind.SETUP: timedelta(days=1),
    Link.Kind.HOST: timedelta(days=7),
    Link.Kind.SIGN_IN: timedelta(days=1),
    Link.Kind.SEAT: timedelta(days=1),
}
SPENT = "This link was already used, was replaced or has expired. Ask whoever gave it to you for a new one."


def issue(kind: Link.Kind, **about: User | Member) -> str:
    """The new link's path. It cannot be worked out again later."""
    now, token = timezone.now(), secrets.token_urlsafe(24)
    Link.objects.filter(expires__lte=now).delete()
    Link.objects.create(kind=kind, digest=_digest(token), expires=now + LIFETIMES[kind], **about)
    return reverse("link", args=[token])


def sign_in_path(user: User) -> str:
    """A link that signs `user` in and lets them choose a new password. It replaces any earlier one."""
    Link.objects.filter(kind=Link.Kind.SIGN_IN, user=user).delete()
    return issue(Link.Kind.SIGN_IN, user=user)


def live_links() -> QuerySet[Link]:
    return Link.objects.filter(expires__gt=timezone.now())


def find(token: str) -> Link | None:
    return live_links().select_related("user", "seat__campaign").filter(digest=_digest(token)).first()


def spend(link: Link) -> None:
    """Call in the transaction that acts on the link: of several who race for it, one gets through."""
    deleted, _ = live_links().filter(pk=link.pk).delete()
    if not deleted:
        raise Refusal(SPENT)


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
