"""Stores a change to the open round's order that is no roll."""

from dataclasses import asdict

from campaigns.models import Character
from rolls.log.entries import append
from rolls.models import Audience, Kind
from rolls.rules.order import Step

from .fight import Fight
from .taps import Tap, redraw_order


def log_step(tap: Tap, fight: Fight, character: Character | None, step: Step, *, is_seen: bool) -> None:
    """Log the step, and redraw the order. `is_seen` says whether it can change the players' order."""
    audience = Audience.EVERYONE if is_seen else Audience.GM
    # A step may concern an unseen fighter and still move the players' marker.
    who = character.name if character and (fight.is_seen(character) or not is_seen) else ""
    append(tap.entry(character, audience, kind=Kind.STEP, who=who, round=fight.round, move=asdict(step)))
    players = [character.player_id] if character and step.act != "marker" else None
    redraw_order(fight.round.campaign_id, players, shared=is_seen)
    tap.visit.forget_round()
