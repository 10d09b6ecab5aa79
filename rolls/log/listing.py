"""The items of an entry whose text is a list, such as a round's initiative rolls or a contest's scores.

They are stored beside the text, so that code can draw or change one item without reading the text.
"""

from collections.abc import Sequence

import msgspec

from rolls.models import Entry


class Item(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    text: str
    # Hiding one of these rolls takes the score out of the text. An item from an earlier release may have
    # several, since it told only its roller's name.
    roll_ids: tuple[str, ...] = ()


def items_of(entry: Entry) -> list[Item]:
    return msgspec.convert(entry.listing or [], list[Item])


def set_items(entry: Entry, items: Sequence[Item], separator: str) -> None:
    """Set the entry's `listing` and `text`, without saving them."""
    entry.listing = msgspec.to_builtins(list(items)) or None
    entry.text = separator.join(item.text for item in items)
