"""What a roll's detail shows about applying that roll."""

from dataclasses import dataclass
from typing import get_args

from rolls.models import Entry, Wound
from rolls.play.visit import Visit
from rolls.rules.health import Share

from .state import changeable_wounds, other_npcs, refusal, within_reach

SHARES = [(each, each.capitalize()) for each in get_args(Share)]


@dataclass(frozen=True)
class Applying:
    # Whether the member may apply the roll, at a table where somebody has health.
    is_offered: bool
    # What the roll has done to each character who has health, as far as the member may change that.
    wounds: list[Wound]
    shares = SHARES


def applying_of(visit: Visit, entry: Entry) -> Applying | None:
    if visit.campaign.archived or refusal(visit, entry):
        return None
    is_offered = any(each.health for each in within_reach(visit)) or bool(other_npcs(visit))
    return Applying(is_offered, [each for each in changeable_wounds(visit, entry) if each.character.health])
