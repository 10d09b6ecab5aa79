"""Renaming, promoting and removing members, and the invite and seat links that let people in."""

from collections.abc import Iterator
from contextlib import contextmanager

from campaigns.models import Link, LostSeat, Member
from campaigns.models.people import new_token
from campaigns.support import links
from campaigns.support.edits import Edits
from campaigns.support.names import require_unused
from campaigns.support.news import report_access, report_change
from campaigns.support.refusal import Refusal
from campaigns.support.writing import writing

from .seniority import is_last_gm, promotion_time, seat_lock
from .services import cancel_handovers, seated, vacate

NOT_YOURSELF = "You cannot remove yourself. Leave the campaign from your account instead."


def rename_member(*, by: Member, member: Member, edits: Edits) -> None:
    with writing(by.campaign) if member == by else _in_charge(by, member):
        member.refresh_from_db(fields=["name"])
        name = edits.against({"name": member.name}).get("name")
        if name is None:
            return
        others = seated(by.campaign).exclude(pk=member.pk).values_list("name", flat=True)
        require_unused(name, others, "{} is already at this table.")
        member.name = name
        member.save(update_fields=["name"])
        report_change(by)


def seat_link(*, by: Member, member: Member, key: str | None = None) -> str:
    """Make a link that moves the seat to whoever opens it, and return its path.

    Any earlier link is replaced.
    """
    with _in_charge(by, member):
        return links.issue(Link.Kind.SEAT, key, seat=member, issuer=by)


def cancel_seat_link(*, by: Member, member: Member) -> None:
    with _in_charge(by, member):
        cancelled, _ = links.live_links().filter(seat=member).delete()
        if not cancelled:
            raise Refusal("No link was waiting: it has been used or cancelled, or has expired.")


def replace_shown_invite(*, by: Member, ending: str) -> None:
    """Replace the invite if its token still has the `ending` that the page showed.

    A retry changes nothing.
    """
    with writing(by.campaign):
        by.campaign.refresh_from_db(fields=["invite_token"])
        if by.campaign.invite_token.endswith(ending):
            replace_invite(by=by)


def set_gm(*, by: Member, member: Member, is_gm: bool) -> None:
    with _in_charge(by, member):
        if member.is_gm == is_gm:
            return
        _require_dispensable(member)
        member.is_gm, member.promoted = is_gm, promotion_time(member) if is_gm else None
        member.save(update_fields=["is_gm", "promoted"])
        cancel_handovers(member)
        report_change(by)
        report_access(by.campaign_id)


def remove_member(*, by: Member, member: Member) -> None:
    """Unseat a member, free their characters, and replace the invite that would let them straight back in."""
    with _in_charge(by, member):
        if member == by:
            raise Refusal(NOT_YOURSELF)
        vacate(member, LostSeat.Reason.REMOVED)
        report_change(by)
        replace_invite(by=by)
        report_access(by.campaign_id)


def leave(*, by: Member) -> None:
    """Give up a seat and free its characters.

    The invite still works, and gives the member a new seat if they come back.
    """
    with writing(by.campaign):
        by.refresh_from_db(fields=["is_gm"])
        _require_dispensable(by)
        vacate(by, LostSeat.Reason.LEFT)
        report_change(by)
        report_access(by.campaign_id)


def _require_dispensable(member: Member) -> None:
    if is_last_gm(member):
        raise Refusal("A campaign needs a GM. Make someone else one first.")


@contextmanager
def _in_charge(by: Member, member: Member) -> Iterator[None]:
    with writing(by.campaign):
        for seat in (by, member):
            seat.refresh_from_db(fields=["user", "is_gm", "promoted", "removed"])
        if reason := seat_lock(by, member):
            raise Refusal(reason)
        yield


def replace_invite(*, by: Member) -> None:
    with writing(by.campaign):
        by.campaign.invite_token = new_token()
        by.campaign.save(update_fields=["invite_token"])
        report_change(by)
