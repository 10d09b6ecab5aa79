"""Decorators that tell the gateway how heavy a view is. An undecorated view is quick, with a small body."""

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
    CAMPAIGN_FILES = auto()
    ONE_AT_A_TIME = auto()


@dataclass(frozen=True, slots=True)
class Route:
    """What the gateway can tell from a path alone: the view's workload, and the campaign's id, if any."""

    workload: Workload
    campaign_id: str = ""


def slow(view: View) -> View:
    """Run the view on threads that rolls don't use, so that they never queue behind it."""
    return _mark(view, Workload.SLOW)


def takes_uploads(view: View) -> View:
    """Let a request's body be as large as a spreadsheet or a picture.

    The gateway first tries the sender with a GET, so the view must check access before it checks the method.
    """
    return _mark(view, Workload.UPLOADS)


def takes_campaign_files(view: View) -> View:
    """Let a request's body be as large as a campaign with all of its pictures."""
    return _mark(view, Workload.CAMPAIGN_FILES)


def one_at_a_time(view: View) -> View:
    """Handle one request with a body at a time, until its response ends, because each needs much memory."""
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
