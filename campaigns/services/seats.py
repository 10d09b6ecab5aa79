"""How people get a seat: by the campaign's invite, or by a link to one that exists."""

from django.db.models import Q, QuerySet
from django.utils import timezone

from .. import links
from ..limits import MAX_MEMBERS
from ..models import Campaign, Link, Member, User
from ..names import require_unused
from ..refusal import Refusal, require_room
from ..writing import writing
from .accounts import saved
from .news import announce, announce_access

NAME_TAKEN = (
    "{} is already at this table. If that is you on another phone, ask the GM for a link to your seat. "
    "If not, add an initial."
)


def seated(campaign: Campaign) -> QuerySet[Member]:
    return campaign.members.filter(removed=False)


def seats_of(user: User) -> QuerySet[Member]:
    """Newest first."""
    return user.seats.filter(removed=False).select_related("campaign").order_by("-created")


def seat_of(user: User, campaign: Campaign) -> Member | None:
    return seated(campaign).filter(user=user).first() if user.pk else None


def join(*, campaign: Campaign, user: User, name: str) -> Member:
    """A new seat, unless `user` has one. Never someone else's, nor one that they were removed from."""
    with writing(campaign):
        if not Campaign.objects.filter(invite_token=campaign.invite_token, archived=False).exists():
            raise Refusal("This invite no longer works. Ask the GM for the new one.")
        user = saved(user)
        if seat := seat_of(user, campaign):
            return seat
        names = seated(campaign).values_list("name", flat=True)
        require_room(len(names), MAX_MEMBERS, "members")
        require_unused(name, names, NAME_TAKEN)
        campaign.members.filter(user=user).update(user=None)
        member = campaign.members.create(user=user, name=name)
        announce(member)
        return member


def take_seat(*, link: Link, user: User) -> Member:
    """Move the link's seat to `user`. Whoever had it loses it, and keeps the rest of their account."""
    assert link.seat
    seat, campaign = link.seat, link.seat.campaign
    with writing(campaign):
        links.spend(link)
        seat = campaign.members.get(pk=seat.pk)
        user = saved(user)
        if own := campaign.members.filter(user=user).exclude(pk=seat.pk).first():
            _merge(own, into=seat)
        if seat.is_gm and seat.user_id is None:
            seat.promoted = timezone.now()
        seat.user = user
        seat.save(update_fields=["user", "promoted"])
        cancel_links(seat)
        announce(seat)
        announce_access(campaign.pk)
        return seat


def vacate(member: Member) -> None:
    """The row stays for the log's sake, and belongs to nobody."""
    member.user, member.is_gm, member.removed = None, False, True
    member.save(update_fields=["user", "is_gm", "removed"])
    member.characters.update(player=None)
    cancel_links(member)


def cancel_links(member: Member) -> None:
    """A link made for a seat, or by it, must not outlast the standing that it was made under."""
    Link.objects.filter(Q(seat=member) | Q(issuer=member)).delete()


def _merge(own: Member, *, into: Member) -> None:
    if own.is_gm and not own.removed:
        raise Refusal(f"You are a GM of this campaign. Open the link on {into.name}'s own phone.")
    own.characters.update(player=into)
    vacate(own)
