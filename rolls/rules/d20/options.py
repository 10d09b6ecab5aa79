from collections.abc import Sequence
from dataclasses import dataclass

from ..values import Modifier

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
    flat: int = 0
    unskilled_penalty: int = 5
    forbid_unskilled: bool = False
    noticing: Sequence[str] = ()
    contrast: str = ""
    light: str = ""
    # This is the skill that opposes perception, so the circumstances go on the roll and not the target.
    opposes_perception: bool = False

    def perception(self) -> list[Modifier]:
        picked = {"noticing": self.noticing, "contrast": [self.contrast], "light": [self.light]}
        return [
            row for group, rows in PERCEPTION.items() for key, row in rows.items() if key in picked[group]
        ]


@dataclass(frozen=True)
class House:
    """d20 has no house rules."""
