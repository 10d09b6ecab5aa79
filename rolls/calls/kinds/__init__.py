"""The kinds of call. Each value of `Call.Mode` names a module here, whose `KIND` describes it.

A kind's panel is drawn by the partial of the same name in `templates/rolls/calls/kinds/`.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from importlib import import_module

from django.urls import URLPattern

from rolls.models import Call
from rolls.play.roster import Roster
from rolls.play.setups import CallSetup
from rolls.rules import Ruleset

from ..draft import CallDraft
from ..forms import CallForm
from ..panel import CallPanel
from ..preview import Preview
from ..state import CallState


@dataclass(frozen=True)
class CallKind:
    # The title of the GM's form.
    title: str
    intro: str = ""
    # A shorter title, for the kind's tab in that form.
    tab: str = ""
    # Whether the call is a check on a skill or attribute, can have a target, and must have one.
    has_subject: bool = True
    has_target: bool = True
    needs_target: bool = False
    # Whether the rolls can be hidden from some of the players.
    has_audience: bool = False
    # Whether picking an NPC brings in as many of them as the scene's cast has, or only one.
    takes_counts: bool = True
    # The fields of `CallSetup` that this kind has and others lack.
    extras: tuple[str, ...] = ()
    state: type[CallState] = CallState
    draft: type[CallDraft] = CallDraft
    form: type[CallForm] = CallForm
    preview: type[Preview] = Preview
    panel: type[CallPanel] = CallPanel
    # Picks the optional part of a ruleset without which the kind is not offered.
    needs: Callable[[Ruleset], object] = lambda ruleset: True
    # The addresses of this kind's own moves, under the call's address.
    urls: Sequence[URLPattern] = ()


@cache
def kind_of(mode: str) -> CallKind:
    return import_module(f"{__name__}.{Call.Mode(mode).value}").KIND


def draft_of(setup: CallSetup, roster: Roster) -> CallDraft:
    kind = kind_of(setup.mode)
    return kind.draft(kind, setup, roster)


def kinds_in(ruleset: Ruleset) -> dict[str, CallKind]:
    return {mode: kind_of(mode) for mode in Call.Mode.values if kind_of(mode).needs(ruleset)}
