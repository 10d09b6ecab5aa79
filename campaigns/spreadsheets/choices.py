"""The GM's choices about a sheet, and the questions put to the GM. What the GM doesn't choose is guessed."""

from dataclasses import dataclass, field
from typing import Literal

SKILLS, PARTY, NPCS = KINDS = "skills", "characters", "npcs"
# These are in capitals so that they can't clash with the lower-case key of a column or attribute.
LEFT_OUT, NEW = "OUT", "NEW"

Topic = Literal["encoding", "kind", "header", "column", "attribute", "scores", "totals", "move", "retired"]


@dataclass(frozen=True)
class Question:
    topic: Topic
    text: str


@dataclass(frozen=True)
class Ticks:
    """Which rows to import: all or none, apart from the exceptions."""

    by_default: bool
    exceptions: frozenset[int] = frozenset()

    def __contains__(self, row: int) -> bool:
        return self.by_default != (row in self.exceptions)

    def setting(self, rows: set[int], ticked: bool) -> "Ticks":
        exceptions = self.exceptions - rows if ticked == self.by_default else self.exceptions | rows
        return Ticks(self.by_default, exceptions)


@dataclass
class Choices:
    # One of KINDS, or LEFT_OUT.
    kind: str | None = None
    # The header's row number; 0 for none.
    header: int | None = None
    # Maps a column's index to the key of a `Column`, to LEFT_OUT, or to NEW for an attribute to add.
    columns: dict[int, str] = field(default_factory=dict)
    # Maps an attribute's name in the file to the campaign's attribute, or to NEW. Both are `cells.word`s.
    attributes: dict[str, str] = field(default_factory=dict)
    # Whether the attributes are scores (14) that must be converted to modifiers (+2).
    scores: bool | None = None
    # Whether a skill's number and a weapon's bonus to hit are printed totals, which include the attribute.
    totals: bool | None = None
    # Whether they are taken to be levels, without a question, if nothing in the sheet suggests totals.
    expects_levels: bool = False
    # Whether the columns that would be left out go into the NPCs' descriptions.
    describe: bool = False
    # Whether the sheet's notes replace those that a party member has, which their player may have written.
    replace_notes: bool = False
    # Whether unplayed party members become NPCs when the sheet lists NPCs with their names.
    move: bool | None = None
    # Whether to bring back the retired skills and characters that the sheet names, or leave them unchanged.
    bring_back: bool | None = None
    ticks: Ticks | None = None
    # Whether even a long bestiary starts with its rows ticked.
    ticks_long_lists: bool = False
