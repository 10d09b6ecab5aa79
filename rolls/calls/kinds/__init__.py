"""The kinds of call. Each value of `Call.Mode` names a module here, whose `KIND` describes it.

Its panel is drawn by the partial of the same name in `templates/rolls/calls/kinds/`.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from importlib import import_module

from django.urls import URLPattern

from rolls.models import Call
from rolls.rules import Ruleset

from ..forms import CallForm
from ..panel import CallPanel
from ..preview import Preview
from ..state import CallState


@dataclass(frozen=True)
class CallKind:
    # Of the GM's form.
    title: str
    intro: str = ""
    # A shorter title, for its tab in that form.
    tab: str = ""
    state: type[CallState] = CallState
    form: type[CallForm] = CallForm
    preview: type[Preview] = Preview
    panel: type[CallPanel] = CallPanel
    # Picks the optional part of a ruleset without which it is not offered.
    needs: Callable[[Ruleset], object] = lambda ruleset: True
    # Moves of its own, under the call's address.
    urls: Sequence[URLPattern] = ()


@cache
def kind_of(mode: str) -> CallKind:
    return import_module(f"{__name__}.{Call.Mode(mode).value}").KIND


def kinds_in(ruleset: Ruleset) -> dict[str, CallKind]:
    return {mode: kind_of(mode) for mode in Call.Mode.values if kind_of(mode).needs(ruleset)}
