"""The characters on whom a roll has landed, as its card lists them.

Their wounds say what the roll did to their health. The list is stored on the roll, so that drawing a card
takes no query, and so that the card still names a foe who has since been deleted.
"""

from typing import Literal

import msgspec

from rolls.models import Entry, Kind
from rolls.rules.health import Share

# The sorts of change that a roll can be applied as.
Sort = Literal["damage", "healing", "temporary"]
Tone = Literal["", "success", "failure"]


def can_land(entry: Entry) -> bool:
    """Tell whether the entry is a roll that can be applied. A free roll with an outcome is a death save."""
    return entry.kind == Kind.DAMAGE or (entry.kind == Kind.FREE and not entry.outcome)


class Recipient(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    character_id: str
    # The character's name when they were listed.
    name: str
    # What the roll landed as. It is empty while nothing has landed, such as before a save.
    sort: Sort | Literal[""] = ""
    share: Share = "all"
    # Words about the character's save, and the colour of those words.
    note: str = ""
    tone: Tone = ""
    # The players did not see the character, so only the GM's card has this line.
    unseen: bool = False
    # The share could give away a hidden target, so only the GM's card has it.
    share_hidden: bool = False
    # Somebody chose the sort and share, which therefore don't follow the character's save.
    by_hand: bool = False
    # The roll's player made that choice, and so may take it back.
    by_player: bool = False

    @property
    def effect(self) -> str:
        """Say what the character got, without any number."""
        if self.sort == "damage":
            return "" if self.share_hidden else _SHARES[self.share]
        return "taken back" if self.by_hand and not self.sort else _SORTS[self.sort]

    def __str__(self) -> str:
        words = ", ".join(filter(None, [self.note, self.effect]))
        return f"{self.name}: {words}" if words else self.name


_SHARES = {"none": "no damage", "half": "half damage", "all": "full damage", "double": "double damage"}
_SORTS = {"": "", "healing": "healed", "temporary": "temporary health"}
