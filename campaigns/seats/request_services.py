"""Asking for a seat that exists, and the GM's answer."""

import secrets

from django.utils import timezone

from campaigns.models import Campaign, Member, SeatRequest, User
from campaigns.support.limits import MAX_SEAT_REQUESTS
from campaigns.support.refusal import Refusal
from campaigns.support.writing import writing

from .guests import saved
from .request_state import LIFETIME, State, state_of, waiting
from .services import close_requests, move_seat, report_requests, require_invite, seat_named, seat_of

_TOO_LATE = {
    State.ALLOWED: "That request was already allowed. A seat link moves the seat again.",
    State.DECLINED: "That request was already declined. They can ask again.",
    State.ENDED: "That request was withdrawn, or its seat has changed since.",
    State.EXPIRED: "That request has run out. They can ask again.",
    State.SHUT_OUT: "That request came by an invite that no longer works.",
}


def ask(*, campaign: Campaign, user: User, name: str) -> User:
    """Ask for the seat called `name`, replacing the user's earlier request. Return the saved account."""
    with writing(campaign):
        require_invite(campaign)
        user = saved(user)
        if seat_of(user, campaign):
            return user
        seat, pending = _players_seat(campaign, name), waiting(campaign)
        if any(asked.user_id == user.pk and asked.seat_id == seat.pk for asked in pending):
            return user
        if sum(asked.user_id != user.pk for asked in pending) >= MAX_SEAT_REQUESTS:
            raise Refusal(f"The GM has {MAX_SEAT_REQUESTS} requests to answer. Try again when they have.")
        _replace_request(campaign, user, seat)
        return user


def answer(*, by: Member, request_id: str, allow: bool) -> None:
    """Allow or decline a request.

    Allowing moves the seat at once, so that a sleeping phone has the seat when it wakes.
    """
    given = SeatRequest.Answer.ALLOWED if allow else SeatRequest.Answer.DECLINED
    with writing(by.campaign):
        by.campaign.refresh_from_db(fields=["invite_token", "archived"])
        requests = by.campaign.seat_requests.filter(pk=request_id)
        asked = requests.select_related("seat__campaign", "user").first()
        if asked is None:
            raise Refusal(_TOO_LATE[State.ENDED])
        if asked.answer == given:
            return
        if (state := state_of(asked, by.campaign)) is not State.WAITING:
            raise Refusal(_TOO_LATE[state])
        close_requests(by.campaign, given, pk=asked.pk)
        if allow:
            move_seat(asked.seat, to=asked.user)


def withdraw(*, campaign: Campaign, user: User) -> None:
    with writing(campaign):
        close_requests(campaign, user=user)


def withdraw_all(*, user: User) -> None:
    """Withdraw all of an account's requests.

    Call this when a browser leaves the account. Otherwise the GM could move a seat to an account that nobody
    can sign in to.
    """
    for campaign in Campaign.objects.filter(seat_requests__user=user, seat_requests__answer=""):
        withdraw(campaign=campaign, user=user)


def _players_seat(campaign: Campaign, name: str) -> Member:
    seat = seat_named(campaign, name)
    if seat is None:
        raise Refusal("Nobody at this table has that name now.")
    if seat.is_gm:
        raise Refusal("A GM’s seat cannot be asked for.")
    return seat


def _replace_request(campaign: Campaign, user: User, seat: Member) -> None:
    now, requests = timezone.now(), campaign.seat_requests
    code = _code_other_than(set(requests.values_list("code", flat=True)))
    (requests.filter(user=user) | requests.filter(expires__lte=now)).delete()
    requests.create(
        seat=seat, user=user, invite_token=campaign.invite_token, code=code, expires=now + LIFETIME
    )
    report_requests(campaign)


def _code_other_than(taken: set[str]) -> str:
    return secrets.choice([code for code in map(str, range(1000, 10_000)) if code not in taken])
