"""The kinds of call that the GM is offered."""

from dataclasses import dataclass

from rolls.models import Call
from rolls.play.visit import Visit


@dataclass(frozen=True)
class CallMode:
    title: str
    intro: str = ""
    feature: str = ""


_MODES = {
    Call.Mode.CHECK: CallMode("Call a check"),
    Call.Mode.CONTEST: CallMode("Contest", "Everyone rolls, and the highest result wins. NPCs roll unseen."),
    Call.Mode.SNEAK: CallMode(
        "Sneak", "An observer who matches a sneaker’s result notices them. NPCs roll unseen."
    ),
    Call.Mode.OBSTACLE: CallMode(
        "Obstacle", "It stays until someone succeeds, and remembers its dice between tries.", "thresholds"
    ),
    Call.Mode.STRENGTH: CallMode(
        "Combined strength", "The group adds up its Strength for one roll.", "strength"
    ),
    Call.Mode.SPLIT: CallMode(
        "Split a task", "One of them, picked at random, makes the check at +1.", "split_bonus"
    ),
}


def call_modes(visit: Visit) -> dict[str, CallMode]:
    return {
        mode.value: each
        for mode, each in _MODES.items()
        if not each.feature or getattr(visit.ruleset, each.feature)
    }
