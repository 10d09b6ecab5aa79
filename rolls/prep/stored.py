"""Reads the setups that cues store."""

from collections.abc import Callable
from dataclasses import fields
from typing import Any

import msgspec

from campaigns.support.form_keys import KEY
from rolls.calls.kinds import kinds_in
from rolls.models import Cue
from rolls.play.setups import CallSetup, ChallengeSetup, FightSetup, Options, Setup
from rolls.rules import Ruleset
from rolls.rules.modifiers import read_modifier, require_fit_for_check
from rolls.rules.values import IllegalMove

_TYPES: dict[str, type[Setup]] = {Cue.CHALLENGE: ChallengeSetup, Cue.FIGHT: FightSetup}
# The largest modifier that a GM can type.
_MAX_OPTION = 99


def can_prepare(ruleset: Ruleset, what: str) -> bool:
    return bool(ruleset.initiative) if what == Cue.FIGHT else what in (Cue.CHALLENGE, *kinds_in(ruleset))


def read_setup(ruleset: Ruleset, what: str, stored: object) -> Setup | None:
    """Return a cue's setup, or None if any part of it is not understood. Nothing is guessed or skipped."""
    try:
        setup = _TYPES.get(what, CallSetup).load(stored)
        for options in setup.all_options():
            _check_options(ruleset, options)
    except (ValueError, IllegalMove):
        return None
    return None if isinstance(setup, CallSetup) and setup.mode != what else setup


def misspellings(setup: Setup) -> list[str]:
    """List the words that an edited file has where an id belongs, such as a misspelt "all"."""
    return sorted(word for word in setup.ids() if not KEY.fullmatch(word))


def rewritten(ruleset: Ruleset, what: str, stored: Any, change: Callable[[Setup], Setup]) -> Any:
    """Return a cue's stored setup after a change. An unreadable one is returned as it is."""
    setup = read_setup(ruleset, what, stored)
    return change(setup).dump() if setup else stored


def _check_options(ruleset: Ruleset, options: Options) -> None:
    if not options.keys() <= {each.name for each in fields(ruleset.options_type)}:
        raise ValueError("The ruleset lacks one of these options.")
    msgspec.convert(options, ruleset.options_type)
    flat = read_modifier(options.get("flat", 0))
    require_fit_for_check(flat.extra_dice(""))
    if any(isinstance(value, int) and abs(value) > _MAX_OPTION for value in (flat.number, *options.values())):
        raise ValueError("An option is out of range.")
