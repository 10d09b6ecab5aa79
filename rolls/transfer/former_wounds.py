"""Reads the wounds of files from before 1.5, which have a field for each sort of wound."""

from functools import cached_property
from typing import Annotated, Any, Literal

import msgspec

from rolls.models import Wound

from .schema import Section

SORTS_SINCE = 6
_Amount = Annotated[int, msgspec.Meta(ge=0, lt=2**30)]


class _FormerWounds(Section):
    @cached_property
    def row_type(self) -> Any:
        former: list[Any] = [
            ("damage", _Amount, 0),
            ("healing", _Amount, 0),
            ("mark", Literal["", "down", "up"], ""),
        ]
        today = Section(self.name, self.model).row_type
        return msgspec.defstruct(self.name, former, bases=(today,), kw_only=True)


FORMER_WOUNDS = _FormerWounds("wounds", Wound)


def upgrade_wound(row: Any) -> None:
    """Give the row its sort and amount. A mark's amount is 0, since marking up used to give no health."""
    row.sort = row.mark or ("healing" if row.healing else "damage")
    row.amount = row.healing or row.damage
