"""How people get a seat and lose it."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db.models import Q, QuerySet
from django.utils import timezone

from campaigns.models import Campaign, Link, LostSeat, Member, SeatRequest, User
from campaigns.support import links
from campaigns.support.limits import MAX_MEMBERS
from campaigns.support.names import folded
from campaigns.support.news import report_access, report_change
from campaigns.support.refusal import Refusal, require_room
from campaigns.support.writing import writing

from .guests import saved
from .seniority import promotion_time
from .signals import seat_requests_changed


class NameTaken(Refusal):
    def __init__(self, seat: Member) -> None:
        super().__init__(f"{seat.name} is already at this table.", "name")


def seated(campaign: Campaign) -> QuerySet[Member]:
    return campaign.members.filter(removed=False)


def seats_of(user: User) -> QuerySet[Member]:
    """List the user's seats, newest first."""
    return user.seats.filter(removed=False).select_related("campaign").order_by("-created")


def seat_of(user: User, campaign: Campaign) -> Member | None:
    return seated(campaign).filter(user=user).first() if user.pk else None


def seat_named(campaign: Campaign, name: str) -> Member | None:
    wanted = folded(name)
    return next((seat for seat in seated(campaign) if folded(seat.name) == wanted), None)


@contextmanager
def as_gm(by: Member) -> Iterator[None]:
    """Hold the campaign if `by` may still change it as a GM, for a job whose view does not hold it."""
    with writing(by.campaign):
        if not seated(by.campaign).filter(pk=by.pk, is_gm=True, campaign__archived=False).exists():
            raise Refusal("You are no longer a GM here, or the campaign has just been archived.")
        yield


def require_invite(campaign: Campaign) -> None:
    """Refuse if the invite by which `campaign` was found has stopped working since."""
    if not Campaign.objects.filter(invite_token=campaign.invite_token, archived=False).exists():
        raise Refusal("This invite no longer works. Ask the GM for the new one.")


def join(*, campaign: Campaign, user: User, name: str) -> Member:
    """Give `user` a new seat, unless they have one.

    Never someone else's, nor one that they were removed from.
    """
    with writing(campaign):
        require_invite(campaign)
        user = saved(user)
        if seat := seat_of(user, campaign):
            return seat
        if namesake := seat_named(campaign, name):
            raise NameTaken(namesake)
        require_room(seated(campaign).count(), MAX_MEMBERS, "members")
        campaign.members.filter(user=user).update(user=None)
        member = campaign.members.create(user=user, name=name)
        _settle_in(user, campaign)
        report_change(member)
        return member


def take_seat(*, link: Link, user: User) -> Member:
    """Spend a seat link on `user`."""
    assert link.seat
    campaign = link.seat.campaign
    with writing(campaign):
        links.spend(link)
        seat = campaign.members.get(pk=link.seat.pk)
        move_seat(seat, to=saved(user))
        return seat


def move_seat(seat: Member, *, to: User) -> None:
    """Give the seat to another account. The one that had it keeps all else, and is never signed in to."""
    if seat.user_id == to.pk:
        return
    if own := seat.campaign.members.filter(user=to).first():
        _merge(own, into=seat)
    if seat.is_gm and seat.user_id is None:
        seat.promoted = promotion_time(seat)
    _record_loss(seat, LostSeat.Reason.MOVED)
    seat.user = to
    seat.save(update_fields=["user", "promoted"])
    _settle_in(to, seat.campaign)
    cancel_handovers(seat)
    report_access(seat.campaign_id)


def vacate(member: Member, reason: LostSeat.Reason) -> None:
    """Empty a seat. The row stays for the log's sake, and belongs to nobody."""
    _record_loss(member, reason)
    member.user, member.is_gm, member.removed = None, False, True
    member.save(update_fields=["user", "is_gm", "removed"])
    member.characters.update(player=None)
    cancel_handovers(member)


def vacate_all(campaign: Campaign) -> None:
    """Unseat everyone from a campaign that is being deleted."""
    for member in seated(campaign):
        vacate(member, LostSeat.Reason.DELETED)


def cancel_handovers(member: Member) -> None:
    """Cancel links to a seat or by it, and requests for it: none may outlast the standing that it had."""
    Link.objects.filter(Q(seat=member) | Q(issuer=member)).delete()
    close_requests(member.campaign, seat=member)


def close_requests(campaign: Campaign, answer: str = SeatRequest.Answer.ENDED, **which: object) -> None:
    if campaign.seat_requests.filter(answer="", **which).update(answer=answer, answered=timezone.now()):
        report_requests(campaign)


def report_requests(campaign: Campaign) -> None:
    seat_requests_changed.send(SeatRequest, campaign_id=campaign.pk)


def _merge(own: Member, *, into: Member) -> None:
    if own.is_gm and not own.removed:
        raise Refusal(f"You are a GM of this campaign. Open the link on {into.name}'s own phone.")
    own.characters.update(player=into)
    vacate(own, LostSeat.Reason.LEFT)
    report_change(into)


def _record_loss(seat: Member, reason: LostSeat.Reason) -> None:
    if seat.user_id:
        facts = {"campaign_name": seat.campaign.name, "reason": reason, "created": timezone.now()}
        LostSeat.objects.update_or_create(user_id=seat.user_id, campaign_id=seat.campaign_id, defaults=facts)


def _settle_in(user: User, campaign: Campaign) -> None:
    """Drop what was true of `user` only while they had no seat."""
    user.lost_seats.filter(campaign_id=campaign.pk).delete()
    close_requests(campaign, user=user)
