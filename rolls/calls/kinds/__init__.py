"""The kinds of call. Each value of `Call.Mode` names a module here, whose `KIND` describes it.

A kind's panel is drawn by the partial of the same name in `templates/rolls/calls/kinds/`.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from importlib import import_module

from django.urls import URLPattern

from rolls.models import Call
from rolls.play.roster import Roster
from rolls.play.setups import CallSetup
from rolls.rules import Ruleset

from ..draft import CallDraft
from ..own_fields import OwnFields
from ..panel import CallPanel
from ..preview import Preview
from ..state import CallState


class Family(StrEnum):
    """The GM's form offers these, and then the kinds of the one that is picked."""

    CHECK = "Check"
    OPPOSED = "Opposed"
    OTHER = "Other…"


@dataclass(frozen=True)
class CallKind:
    # What a prepared call of this kind is labelled.
    title: str
    # A sentence that the GM's form shows while the kind is picked.
    intro: str = ""
    family: Family = Family.OTHER
    # The words that pick the kind within its family, if they differ from the title.
    choice: str = ""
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
    fields: type[OwnFields] = OwnFields
    preview: type[Preview] = Preview
    panel: type[CallPanel] = CallPanel
    # Picks the optional part of a ruleset without which the kind is not offered.
    needs: Callable[[Ruleset], object] = lambda ruleset: True
    # Whether the GM can make, prepare and repeat such a call. Otherwise a move makes it.
    is_the_gms: bool = True
    # The addresses of this kind's own moves, under the call's address.
    urls: Sequence[URLPattern] = ()


@cache
def kind_of(mode: str) -> CallKind:
    return import_module(f"{__name__}.{Call.Mode(mode).value}").KIND


def draft_of(setup: CallSetup, roster: Roster) -> CallDraft:
    kind = kind_of(setup.mode)
    return kind.draft(kind, setup, roster)


def kinds_in(ruleset: Ruleset) -> dict[str, CallKind]:
    """Return the ruleset's kinds of call that the GM can make, family by family."""
    modes = sorted(Call.Mode.values, key=lambda mode: list(Family).index(kind_of(mode).family))
    kinds = {mode: kind_of(mode) for mode in modes}
    return {mode: kind for mode, kind in kinds.items() if kind.is_the_gms and kind.needs(ruleset)}
