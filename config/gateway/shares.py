"""Decides whose share of the threads a request counts against."""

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
# Threads that run together spend their time passing the interpreter back and forth. It is worth that only
# with PostgreSQL, which answers one while another computes.
HEAD_START_SECONDS = 0.025 if connection.vendor == "sqlite" else 0
MOST_SEATS = 10_000
# Everyone who is not known to sit at the table that they ask for, and all that belongs to no table.
STRANGERS = Share("strangers", 2)

# A campaign's id and a session's key.
Seat = tuple[str, str]


class Seats:
    """The browsers whose last request to a campaign found a seat there.

    Anyone can put a campaign's id in an address, so only these use up its share. This grants no access.
    """

    def __init__(self) -> None:
        self._seats: OrderedDict[Seat, None] = OrderedDict()

    def __contains__(self, seat: Seat | None) -> bool:
        return seat in self._seats

    def learn(self, seat: Seat | None, answered: dict[str, Any]) -> None:
        """Note what the view found, from the environ of a request that has been answered."""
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
    """Give a campaign one thread for its moves, one for its other quick requests, and one slow one.

    Its moves take turns at its lock anyway, and its pages at the interpreter.
    """
    if reads or Workload.SLOW in route.workload:
        return Share((route.campaign_id, "pages"), 1)
    return moves_share(route.campaign_id)


def moves_share(campaign_id: str) -> Share:
    """Name the share of a campaign's moves and its painter.

    Beside a painter, a move would hold the write lock several times as long, and every table waits for that.
    """
    return Share((campaign_id, "moves"), 1)


def download_share(route: Route) -> Share:
    """Give a campaign two downloads at once. What belongs to none, such as a script, may take any thread."""
    return Share(route.campaign_id, 2 if route.campaign_id else DOWNLOAD_THREADS)
