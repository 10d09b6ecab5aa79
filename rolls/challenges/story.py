"""A challenge told in order: who tried what, and how it ended."""

from dataclasses import dataclass

from rolls.log.cards import Card, cards_for
from rolls.log.visibility import Viewer, readable
from rolls.models import Challenge, Kind

from .last_chance import last_attempt
from .state import ChallengeState

# Older steps can be read in History.
MAX_STEPS = 100


@dataclass(frozen=True)
class Story:
    steps: list[Card]
    lacks_start: bool
    ending: Card | None
    # Whether the GM ended the challenge by decision, and so can take that back.
    can_reopen: bool
    # For the GM: the id of the attempt that may yet take a hero point, while the losing text is withheld.
    awaited_id: str


def story_of(viewer: Viewer, state: ChallengeState) -> Story:
    entries = readable(viewer).filter(challenge=state.challenge, voided=False).order_by("-number")
    newest = list(entries.exclude(kind=Kind.CHALLENGE)[: MAX_STEPS + 1])
    endings = list(entries.filter(kind=Kind.CHALLENGE).exclude(outcome="")[:1])
    is_waiting = viewer.is_gm and state.challenge.last_chance == Challenge.LastChance.OPEN
    awaited = last_attempt(state.challenge) if is_waiting else None
    return Story(
        cards_for(viewer, reversed(newest[:MAX_STEPS])),
        len(newest) > MAX_STEPS,
        next(iter(cards_for(viewer, endings)), None),
        any(each.move for each in endings),
        awaited.pk if awaited else "",
    )
