"""What a new campaign starts with.

Each ruleset has one TOML file here, named by its key, and may have a folder of that name with presets.
"""

from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

_FOLDER = Path(__file__).parent


class _Data(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    pass


class StarterAttribute(_Data, frozen=True):
    name: str
    role: str = ""


class StarterSkill(_Data, frozen=True):
    name: str
    description: str
    primary: str
    secondary: str | None = None
    needs_training: bool = False
    planning_helps: bool = True
    group: str = ""
    use: str = ""


class Features(_Data, frozen=True):
    """What a ruleset's sheets and settings have. The screens leave out the rest."""

    hero_points: bool = False
    weapons: bool = False
    thrusts: bool = False
    brawling: bool = False
    attacks_a_turn: bool = False
    secondary: bool = False
    planning: bool = False
    groups: bool = False
    house_rules: bool = False
    # Whether scores and totals can be typed as a paper sheet prints them. See `campaigns.sheets.totals`.
    printed_totals: bool = False


class Hints(_Data, frozen=True):
    """The ruleset's own words of help, shown beside the fields."""

    scores: str
    levels: str
    # What becomes of a skill that a sheet leaves out.
    left_out: str
    # Shown beside a skill at level 0, if being untrained has a penalty.
    untrained: str
    needs_training: str


class Rewording(_Data, frozen=True):
    """Hints that replace the usual ones when the house rule `rule` is set to `value` (None for any)."""

    rule: str
    # "{}" stands for the rule's value.
    hints: dict[str, str]
    value: Any = None


class Preset(_Data, frozen=True, kw_only=True):
    """The attributes, skills and house rules to copy into a new campaign. The campaign doesn't link back."""

    name: str
    description: str
    attributes: tuple[StarterAttribute, ...]
    skills: tuple[StarterSkill, ...]
    # What a new character's attributes, and skill levels, add up to.
    guide_points: int
    guide_levels: int
    house_rules: dict[str, Any] = {}


class Starter(Preset, frozen=True):
    """A ruleset's features and hints, along with its default preset: the rules as printed."""

    has: Features
    hints: Hints
    # The hero points with which a party member's blank sheet starts.
    hero_points: int = 0
    # The first rewording that matches the house rules is used.
    rewordings: tuple[Rewording, ...] = ()

    def under(self, house_rules: Mapping[str, Any]) -> "Starter":
        """Return this starter with the hints that are true under the given house rules."""
        for each in self.rewordings:
            if each.rule in house_rules and each.value in (None, house_rules[each.rule]):
                hints = {name: text.format(house_rules[each.rule]) for name, text in each.hints.items()}
                return replace(self, hints=replace(self.hints, **hints))
        return self


@cache
def starters() -> dict[str, Starter]:
    files = sorted(_FOLDER.glob("*.toml"))
    return {file.stem: msgspec.toml.decode(file.read_bytes(), type=Starter) for file in files}


@cache
def presets(ruleset: str) -> dict[str, Preset]:
    """Read a ruleset's presets, apart from the default one."""
    files = sorted((_FOLDER / ruleset).glob("*.toml"))
    return {file.stem: msgspec.toml.decode(file.read_bytes(), type=Preset) for file in files}


def closest_preset(ruleset: str, skill_names: Iterable[str]) -> tuple[str, Preset]:
    """Return the key of the starter or preset that has the most of these skills, and that preset.

    A campaign doesn't record which one it began from.
    """
    names = {name.casefold() for name in skill_names}
    choices: dict[str, Preset] = {ruleset: starters()[ruleset], **presets(ruleset)}
    key = max(choices, key=lambda key: sum(row.name.casefold() in names for row in choices[key].skills))
    return key, choices[key]
