"""Changing the list of a roll's recipients, on open pages too."""

from collections.abc import Iterator
from contextlib import contextmanager

from rolls.log.entries import append
from rolls.log.readdressing import word_of_change
from rolls.log.visibility import known_recipients
from rolls.models import Audience, Entry


@contextmanager
def relisting(roll: Entry, **receipt: object) -> Iterator[None]:
    """Wrap changes to the roll's recipients: afterwards, save them and redraw the roll's card.

    Players are sent nothing unless what they know of the list has changed. The `receipt` is that of
    the tap which made the changes.
    """
    roll.refresh_from_db(fields=["listing"])
    before, known = roll.listing, known_recipients(roll, is_gm=False)
    yield
    if roll.listing == before:
        return
    roll.save(update_fields=["listing"])
    word = word_of_change(roll, **receipt)
    if roll.audience == Audience.GM or known == known_recipients(roll, is_gm=False):
        word.audience, word.seat_id = Audience.GM, None
    append(word)
