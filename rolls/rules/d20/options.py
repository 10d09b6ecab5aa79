from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from ..house import described
from ..values import Modifier, signed

# At most one row of each group applies.
PERCEPTION = {
    "noticing": {
        "lit": Modifier("Lit object in darkness", -6),
        "looking": Modifier("Looking for that very thing", -2),
    },
    "contrast": {
        "high": Modifier("High contrast", -1),
        "low": Modifier("Low contrast", 2),
        "very_low": Modifier("Very low contrast", 4),
    },
    "light": {
        "shadows": Modifier("Heavy shadows", 2),
        "night": Modifier("Night", 4),
        "dark_night": Modifier("Dark night", 6),
    },
}


@dataclass(frozen=True)
class Options:
    # A number, or text with dice such as "+1d4+1". See `modifiers.py`.
    flat: int | str = 0
    advantage: int = 0
    disadvantage: int = 0
    # None means the penalty that the house rule sets.
    unskilled_penalty: int | None = None
    forbid_unskilled: bool = False
    noticing: Sequence[str] = ()
    contrast: str = ""
    light: str = ""
    # This is the skill that opposes perception, so the circumstances go on the roll and not the target.
    opposes_perception: bool = False
    # The conditions of an attack's target that give the attack advantage, and disadvantage.
    target_helps: Sequence[str] = ()
    target_hinders: Sequence[str] = ()
    # The conditions that the GM switched off for this roll.
    ignored: Sequence[str] = ()

    def perception(self) -> list[Modifier]:
        picked = {"noticing": self.noticing, "contrast": [self.contrast], "light": [self.light]}
        return [
            row for group, rows in PERCEPTION.items() for key, row in rows.items() if key in picked[group]
        ]


# What simple bonuses do without, by the names of its form fields.
PRINTED_ONLY = {
    "complementary": "Complementary skills",
    **dict.fromkeys(PERCEPTION, "Perception modifiers"),
}

_PENALTIES = {0: "None"} | {penalty: signed(-penalty) for penalty in range(1, 11)}
_ADVANTAGE = {False: "Not used", True: "Roll two d20s and keep one"}
_CRITICALS = {
    "none": "None",
    "always": "A 20 or a 1, on any check",
    "attacks": "A 20 or a 1, on attacks",
    "degrees": "Four degrees of success",
}
_BONUSES = {
    "printed": "Synergy, complementary skills and the perception table",
    "simple": "Simple: any help gives advantage, or +1 without it",
}
_DYING = {False: "Down until healed", True: "Dying, with death saves"}


@dataclass(frozen=True)
class House:
    unskilled: Literal[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10] = field(
        default=5, metadata=described("Unskilled penalty", _PENALTIES)
    )
    advantage: bool = field(default=False, metadata=described("Advantage and disadvantage", _ADVANTAGE))
    criticals: Literal["none", "always", "attacks", "degrees"] = field(
        default="none", metadata=described("Criticals", _CRITICALS)
    )
    bonuses: Literal["printed", "simple"] = field(default="printed", metadata=described("Bonuses", _BONUSES))
    dying: bool = field(default=False, metadata=described("A party member at 0 health", _DYING))

    @property
    def is_simple(self) -> bool:
        return self.bonuses == "simple"
