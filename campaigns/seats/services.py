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
    """Lock the campaign, and check that `by` is still its GM. For long jobs, whose views take no lock."""
    with writing(by.campaign):
        if not seated(by.campaign).filter(pk=by.pk, is_gm=True, campaign__archived=False).exists():
            raise Refusal("You are no longer a GM here, or the campaign has just been archived.")
        yield


def require_invite(campaign: Campaign) -> None:
    """Refuse if the invite that was used to find `campaign` has stopped working since."""
    if not Campaign.objects.filter(invite_token=campaign.invite_token, archived=False).exists():
        raise Refusal("This invite no longer works. Ask the GM for the new one.")


def join(*, campaign: Campaign, user: User, name: str) -> Member:
    """Give `user` a new seat, unless they already have one.

    Joining never takes over another member's seat, or restores a seat from which the user was removed.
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
        member = campaign.members.create(user=user, name=name, is_newcomer=True)
        _settle_in(user, campaign)
        report_change(member)
        return member


def take_seat(*, link: Link, user: User) -> Member:
    """Use up a seat link, and move its seat to `user`."""
    assert link.seat
    campaign = link.seat.campaign
    with writing(campaign):
        links.spend(link)
        seat = campaign.members.get(pk=link.seat.pk)
        move_seat(seat, to=saved(user))
        return seat


def move_seat(seat: Member, *, to: User) -> None:
    """Give the seat to another account.

    The previous account keeps its other seats, and the new holder gets no access to that account.
    """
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
    """Empty a seat. The row stays, with no user, because the log refers to it."""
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
    """Cancel the links to a seat, the links that its member made, and the requests for the seat.

    Call this when the seat's user or role changes, since they were made under the old user and role.
    """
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
    """Delete the user's notice of a lost seat, and close the user's requests, now that they have a seat."""
    user.lost_seats.filter(campaign_id=campaign.pk).delete()
    close_requests(campaign, user=user)
