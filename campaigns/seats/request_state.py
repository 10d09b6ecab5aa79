"""The states of requests for seats, and which requests a GM is shown."""

from datetime import timedelta
from enum import StrEnum

from django.db.models import QuerySet
from django.utils import timezone

from campaigns.models import Campaign, SeatRequest

LIFETIME = timedelta(minutes=15)
_ANSWER_SHOWN_FOR = timedelta(seconds=30)


class State(StrEnum):
    WAITING = "waiting"
    ALLOWED = "allowed"
    DECLINED = "declined"
    ENDED = "ended"
    EXPIRED = "expired"
    # The invite was replaced, or the campaign archived.
    SHUT_OUT = "shut_out"


def state_of(asked: SeatRequest, campaign: Campaign) -> State:
    if asked.answer == SeatRequest.Answer.ALLOWED:
        return State.ALLOWED
    if campaign.archived or asked.invite_token != campaign.invite_token:
        return State.SHUT_OUT
    if asked.answer:
        return State(asked.answer)
    if asked.seat.is_gm or asked.seat.removed:
        return State.ENDED
    return State.WAITING if asked.expires > timezone.now() else State.EXPIRED


def waiting(campaign: Campaign) -> list[SeatRequest]:
    return [asked for asked in _requests(campaign.pk) if state_of(asked, campaign) is State.WAITING]


def shown_to_gms(campaign: Campaign) -> list[SeatRequest]:
    """List the waiting requests, oldest first.

    A request that was just answered stays in the list while others wait below it. Otherwise the next request
    would move up, and a double tap would answer that one too.
    """
    recently = timezone.now() - _ANSWER_SHOWN_FOR
    shown = [
        asked
        for asked in _requests(campaign.pk)
        if state_of(asked, campaign) is State.WAITING or (asked.answered and asked.answered > recently)
    ]
    while shown and shown[-1].answer:
        shown.pop()
    return shown


def _requests(campaign_id: str) -> QuerySet[SeatRequest]:
    return SeatRequest.objects.filter(campaign_id=campaign_id).select_related("seat__user")
