"""What the GM says about a sheet, and what they are asked. Whatever they leave unsaid is guessed."""

from dataclasses import dataclass, field
from typing import Literal

SKILLS, PARTY, NPCS = KINDS = "skills", "characters", "npcs"
# In capitals, which the key of a column or attribute never has.
LEFT_OUT, NEW = "OUT", "NEW"

Topic = Literal["encoding", "kind", "header", "column", "attribute", "scores", "move", "retired"]


@dataclass(frozen=True)
class Question:
    topic: Topic
    text: str


@dataclass(frozen=True)
class Ticks:
    """The rows to bring: all or none, but for some."""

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
    # By a column's index: the key of a `Column`, LEFT_OUT, or NEW for an attribute to add.
    columns: dict[int, str] = field(default_factory=dict)
    # By the `cells.word` of a name in the file: that of the attribute which it means, or NEW.
    attributes: dict[str, str] = field(default_factory=dict)
    # Whether attributes are scores, to be converted.
    scores: bool | None = None
    # Whether NPCs take the place of their unplayed namesakes in the party.
    move: bool | None = None
    # Whether retired skills and characters that the sheet names come back. If not, they stay as they are.
    bring_back: bool | None = None
    ticks: Ticks | None = None
    # Whether even a long bestiary starts with its rows ticked.
    ticks_long_lists: bool = False
