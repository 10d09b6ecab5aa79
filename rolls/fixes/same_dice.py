"""Rolls a stored roll again on the faces that it had."""

from collections.abc import Callable, Sequence

from rolls.log.record import Record
from rolls.models import Entry
from rolls.play.taps import Tap
from rolls.rules.dice import Dice, EndDice, RememberedDice
from rolls.rules.values import Result


def roll_again(
    tap: Tap, entry: Entry, record: Record, roll: Callable[[Dice], Result], own_faces: Sequence[int | None]
) -> tuple[Result, RememberedDice]:
    """Make the `roll` with `own_faces` and the record's extra dice. Only missing dice are rolled."""
    # A trial shows how many dice of its own the roll now has, and which extra dice follow them.
    trial = roll(EndDice(highest=False))
    known = [*padded(own_faces, len(trial.own_dice)), *record.known_faces_of(trial.extra_dice)]
    dice = tap.dice(entry.audience, known, title=entry.title)
    return roll(dice), dice


def padded(faces: Sequence[int | None], count: int) -> list[int | None]:
    """Take `count` faces from the front, with None for each that is missing."""
    return [*faces, *[None] * count][:count]
