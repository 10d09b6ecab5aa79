"""The plain d20 with which the dying end their turn."""

from dataclasses import replace

from campaigns.models import Character
from rolls.conditions.turns import follow_marker
from rolls.log.entries import append
from rolls.log.record import Record
from rolls.models import Kind, Wound
from rolls.order.state import audience_about
from rolls.play.taps import Tap, once, put_record, redraw_after_roll, rolled_by
from rolls.rules import notation
from rolls.rules.health import DEATH_SAVE_SIDES, DEATH_SAVE_TARGET
from rolls.rules.values import IllegalMove, reached, success_level

from .services import add_wound

_NATURALS = {1: "A 1 counts as two failures.", DEATH_SAVE_SIDES: "A 20 brings back 1 health."}


@once
def roll_death_save(tap: Tap, *, character: Character, saves_seen: str) -> None:
    """Roll a death save, which ends the character's turn if it is their turn.

    `saves_seen` is the character's `death_saves` as the page showed it. It keeps a player and the GM who tap
    together from rolling two saves.
    """
    if not character.is_dying:
        raise IllegalMove(f"{character.name} is not dying, and needs no death save.")
    if saves_seen != str(character.death_saves):
        raise IllegalMove(f"{character.name}’s death saves have just changed. Look before you roll another.")
    visit = tap.visit
    audience = audience_about(visit, character)
    dice = tap.dice(audience, title="Death save")
    rolled = notation.roll(notation.read(f"d{DEATH_SAVE_SIDES}"), dice)
    face = rolled.result.total
    outcome = reached(face, DEATH_SAVE_TARGET)
    level = success_level(face, DEATH_SAVE_TARGET, outcome)
    result = replace(rolled.result, target=DEATH_SAVE_TARGET, outcome=outcome, level=level)
    record = Record.of(result, free=rolled.free, remarks=rolled_by(tap, character))

    entry = tap.entry(character, audience, kind=Kind.FREE, what="Death save", text=_NATURALS.get(face, ""))
    fighter = visit.round.fighters.get(character.pk) if visit.round else None
    if visit.round and fighter and fighter.is_acting:
        entry.round = visit.round.round
    redraw_after_roll(append(put_record(entry, record, dice)))
    visit.forget_round()
    add_wound(visit, Wound(entry=entry, character=character, sort="save", amount=face))
    if entry.round_id:
        follow_marker(visit)
