"""Accounts, and the right to run campaigns on this server."""

from django.db import IntegrityError, transaction

from campaigns.models import Link, Member, User
from campaigns.support import links
from campaigns.support.news import report_access
from campaigns.support.refusal import Refusal

from .onboarding import has_owner

USERNAME_TAKEN = "That username is taken."


def set_credentials(*, user: User, username: str, password: str) -> None:
    """Set the username and password. Every other browser that is signed in to the account is signed out."""
    user.username = username
    user.set_password(password)
    with transaction.atomic():
        _save(user, "username", "password")
        Link.objects.filter(user=user).delete()


def become_host(*, link: Link, user: User, username: str = "", password: str = "") -> None:
    """Redeem a setup link or a host's invite. `user` may be unsaved, and gets the credentials if given."""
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
    """Take away a host's right to create campaigns. The host keeps any existing campaigns."""
    user.can_host = False
    user.save(update_fields=["can_host"])


def _adopt_imports(owner: User) -> None:
    """Give the new owner the first GM's seat in campaigns that were imported before there was an owner."""
    free = Member.objects.filter(is_gm=True, promoted=None, removed=False, user=None)
    free.exclude(campaign__members__user=owner).update(user=owner)


def _save(user: User, *fields: str) -> None:
    try:
        user.save(update_fields=fields if user.pk else None)
    except IntegrityError as error:
        raise Refusal(USERNAME_TAKEN, "username") from error
    for campaign_id in user.seats.values_list("campaign_id", flat=True):
        report_access(campaign_id)
