"""Limits how many threads each campaign may use, so that a busy campaign cannot stall the others.

Every request counts against a `Share`: one of its campaign's, or the one for strangers.
"""

from collections import OrderedDict
from typing import Any

from django.conf import settings
from django.db import connection
from django.http import parse_cookie

from campaigns.support.workload import SEATED, Route, Workload

from .threads import Share

QUICK_THREADS = 7
SLOW_THREADS = 4
DOWNLOAD_THREADS = 16
# Threads that run at once waste time in passing the GIL back and forth, so each job gets a head start. On
# PostgreSQL there is none, since one thread can compute while another waits for the database.
HEAD_START_SECONDS = 0.025 if connection.vendor == "sqlite" else 0
MOST_SEATS = 10_000
# The share of requests that name no campaign, or whose browser is not known to have a seat in the campaign.
STRANGERS = Share("strangers", 2)

# A campaign's id and a session's key.
Seat = tuple[str, str]


class Seats:
    """The browsers that had a seat in a campaign at their last request to it.

    Anyone can put a campaign's id in an address, so only these browsers may use up the campaign's share.
    Being listed here grants no access.
    """

    def __init__(self) -> None:
        self._seats: OrderedDict[Seat, None] = OrderedDict()

    def __contains__(self, seat: Seat | None) -> bool:
        return seat in self._seats

    def learn(self, seat: Seat | None, answered: dict[str, Any]) -> None:
        """Record whether the view found a seat. `answered` is the WSGI environ after the response."""
        if seat is None:
            return
        self._seats.pop(seat, None)
        if SEATED in answered:
            self._seats[seat] = None
            if len(self._seats) > MOST_SEATS:
                self._seats.popitem(last=False)


def claimed_seat(route: Route, environ: dict[str, Any]) -> Seat | None:
    session = parse_cookie(environ.get("HTTP_COOKIE", "")).get(settings.SESSION_COOKIE_NAME)
    return (route.campaign_id, session) if route.campaign_id and session else None


def members_share(route: Route, *, reads: bool) -> Share:
    """Pick the share for a member's request: one thread for the campaign's moves, and one for its pages.

    The pools of quick and slow threads count separately. More threads would not help, since moves take turns
    at the campaign's lock and pages take turns at the GIL.
    """
    if reads or Workload.SLOW in route.workload:
        return Share((route.campaign_id, "pages"), 1)
    return moves_share(route.campaign_id)


def moves_share(campaign_id: str) -> Share:
    """Return the share for a campaign's moves and for rendering its live updates.

    The two use one thread. A move that ran during rendering would hold the write lock several times as long,
    and every campaign waits for that lock.
    """
    return Share((campaign_id, "moves"), 1)


def download_share(route: Route) -> Share:
    """Allow a campaign two downloads at once. Files of no campaign, such as scripts, may use every thread."""
    return Share(route.campaign_id, 2 if route.campaign_id else DOWNLOAD_THREADS)
