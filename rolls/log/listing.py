"""The items that a card lists: a round's initiative rolls, a contest's scores or a roll's recipients.

They are stored beside the entry's text, so that code can draw or change one item without reading the text.
"""

from collections.abc import Sequence

import msgspec

from rolls.models import Entry

from .recipients import Recipient


class Item(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    text: str = ""
    # Hiding one of these rolls takes the score out of the text. An item from an earlier release may have
    # several, since it told only its roller's name.
    roll_ids: tuple[str, ...] = ()
    recipient: Recipient | None = None


def items_of(entry: Entry) -> list[Item]:
    return msgspec.convert(entry.listing or [], list[Item])


def set_items(entry: Entry, items: Sequence[Item], separator: str) -> None:
    """Set the entry's `listing` and `text`, without saving them."""
    entry.listing = msgspec.to_builtins(list(items)) or None
    entry.text = separator.join(item.text for item in items)


def recipients_of(entry: Entry) -> list[Recipient]:
    """List the entry's recipients, secrets included. To show them, use `visibility.known_recipients`."""
    return [item.recipient for item in items_of(entry) if item.recipient] if entry.listing else []


def recipient_of(entry: Entry, character_id: str | None) -> Recipient | None:
    return next((each for each in recipients_of(entry) if each.character_id == character_id), None)


def put_recipient(entry: Entry, recipient: Recipient) -> None:
    """Add the recipient to the entry's `listing`, or replace that character's line, without saving."""
    # msgspec leaves out a default only if it is the very same object, which a share from a form is not.
    recipient = msgspec.convert(msgspec.to_builtins(recipient), Recipient)
    by_id = {each.character_id: each for each in (*recipients_of(entry), recipient)}
    entry.listing = msgspec.to_builtins([Item(recipient=each) for each in by_id.values()])
