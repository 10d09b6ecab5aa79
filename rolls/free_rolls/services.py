"""Free rolls."""

from campaigns.models import Character
from rolls.log.entries import append
from rolls.log.record import Record
from rolls.models import Kind
from rolls.play.taps import Tap, once, put_record, redraw_after_roll
from rolls.rules.notation import FreeRoll


@once
def roll_freely(tap: Tap, *, character: Character | None, formula: str, reason: str, audience: str) -> None:
    free, dice = FreeRoll(formula), tap.dice(audience)
    entry = tap.entry(character, audience, kind=Kind.FREE, what=formula, text=reason)
    redraw_after_roll(append(put_record(entry, Record.of(free.roll(dice), free=free), dice)))
