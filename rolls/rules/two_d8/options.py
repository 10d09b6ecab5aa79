from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from ..house import described


@dataclass(frozen=True)
class House:
    hero_die: Literal[10, 8] = field(default=10, metadata=described("Hero die", {10: "d10", 8: "d8"}))
    secondary: Literal["half", "full"] = field(
        default="half",
        metadata=described("Secondary attribute", {"half": "Half of it counts", "full": "All of it counts"}),
    )
    automatics: bool = field(
        default=True,
        metadata=described(
            "A 3 or a 15 on two dice", {True: "3 fails and 15 succeeds", False: "They are ordinary rolls"}
        ),
    )
    extra_action: Literal["dexterity", "flat"] = field(
        default="dexterity",
        metadata=described(
            "Penalty for each extra action", {"dexterity": "5 − Dexterity", "flat": "Always 3"}
        ),
    )


@dataclass(frozen=True)
class Options:
    advantage: int = 0
    disadvantage: int = 0
    situational: int = 0
    # A number, or text with dice such as "+1d4+1". See `modifiers.py`.
    flat: int | str = 0
    planning: bool = False
    # The GM lets planning count for a skill where it does not usually help.
    allow_planning: bool = False
    auto_success: bool = True
    save: Literal["", "save", "dodge"] = ""
    circumstances: Sequence[str] = ()
    # The character's conditions that the GM switched off for this roll.
    ignored: Sequence[str] = ()
