from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class House:
    hero_die: Literal[10, 8] = 10
    secondary: Literal["half", "full"] = "half"
    automatics: bool = True
    extra_action: Literal["dexterity", "flat"] = "dexterity"


@dataclass(frozen=True)
class Options:
    advantage: int = 0
    disadvantage: int = 0
    situational: int = 0
    flat: int = 0
    planning: bool = False
    # The GM lets planning count for a skill where it does not usually help.
    allow_planning: bool = False
    auto_success: bool = True
    save: Literal["", "save", "dodge"] = ""
    circumstances: Sequence[str] = ()
    # The character's conditions that the GM switched off for this roll.
    ignored: Sequence[str] = ()
