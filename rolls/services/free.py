"""Free rolls."""

from campaigns.models import Character

from ..log import append
from ..models import Kind
from ..record import Record
from ..rules.notation import FreeRoll
from .rolling import Tap, once, put_record, redraw_boards


@once
def roll_freely(tap: Tap, *, character: Character | None, formula: str, reason: str, audience: str) -> None:
    free, dice = FreeRoll(formula), tap.dice(audience)
    entry = tap.entry(character, audience, kind=Kind.FREE, what=formula, text=reason)
    redraw_boards(append(put_record(entry, Record.of(free.roll(dice), free=free), dice)))
