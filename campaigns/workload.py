"""Marks that tell the gateway what a view asks of the server. An unmarked view is quick and takes a form."""

from collections.abc import Callable
from enum import Flag, auto
from typing import Any, TypeVar

from django.urls import Resolver404, resolve

View = TypeVar("View", bound=Callable[..., Any])


class Workload(Flag):
    SLOW = auto()
    UPLOADS = auto()
    ONE_AT_A_TIME = auto()


def slow(view: View) -> View:
    """Run the view on threads that rolls don't use, so that they never queue behind it."""
    return _mark(view, Workload.SLOW)


def takes_uploads(view: View) -> View:
    """Let a request's body be as large as a file."""
    return _mark(view, Workload.UPLOADS)


def one_at_a_time(view: View) -> View:
    """Make requests with a body take turns, each until its reply ends, since one fills much memory."""
    return _mark(view, Workload.ONE_AT_A_TIME)


def workload_at(path: str) -> Workload:
    """Return the marks of the view that answers at a path."""
    try:
        return _marks(resolve(path).func)
    except Resolver404:
        return Workload(0)


def _mark(view: View, mark: Workload) -> View:
    # `functools.wraps` carries the attribute through the view's other decorators.
    vars(view)["workload"] = _marks(view) | mark
    return view


def _marks(view: Callable[..., Any]) -> Workload:
    return getattr(view, "workload", Workload(0))
