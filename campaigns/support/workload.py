"""Marks that tell the gateway what a view asks of the server. An unmarked view is quick and takes a form."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Flag, auto
from typing import Any, TypeVar

from django.urls import Resolver404, resolve

View = TypeVar("View", bound=Callable[..., Any])

# A key of the WSGI environ, by which a view tells the gateway that the caller has a seat in the campaign.
SEATED = "tableside.seated"


class Workload(Flag):
    SLOW = auto()
    UPLOADS = auto()
    ONE_AT_A_TIME = auto()


@dataclass(frozen=True, slots=True)
class Route:
    """What an address alone tells: the marks of its view, and the campaign that it names, if any."""

    workload: Workload
    campaign_id: str = ""


def slow(view: View) -> View:
    """Run the view on threads that rolls don't use, so that they never queue behind it."""
    return _mark(view, Workload.SLOW)


def takes_uploads(view: View) -> View:
    """Let a request's body be as large as a file."""
    return _mark(view, Workload.UPLOADS)


def one_at_a_time(view: View) -> View:
    """Make requests with a body take turns, each until its reply ends, since one fills much memory."""
    return _mark(view, Workload.ONE_AT_A_TIME)


def route_of(path: str) -> Route:
    try:
        match = resolve(path)
    except Resolver404:
        return Route(Workload(0))
    return Route(_marks(match.func), match.kwargs.get("campaign_id", ""))


def _mark(view: View, mark: Workload) -> View:
    # `functools.wraps` carries the attribute through the view's other decorators.
    vars(view)["workload"] = _marks(view) | mark
    return view


def _marks(view: Callable[..., Any]) -> Workload:
    return getattr(view, "workload", Workload(0))
